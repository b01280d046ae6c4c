/** A mistake in what was asked for. The message is written for whoever asked, person or model. */
export class AuthoringError extends Error {
  override readonly name = 'AuthoringError';
}
