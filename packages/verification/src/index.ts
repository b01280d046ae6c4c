export { orAbort } from './or-abort.js';
export { packParcel, unpackParcel } from './parcel.js';
export { VERIFY_FOLDERS } from './result-store.js';
export { download, upload } from './signed-address.js';
export { VerifyClient, type VerifyOptions, type VerifyOutcome } from './verify-client.js';
