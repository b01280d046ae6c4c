import { z } from 'zod';

// The page's content policy forbids eval, and zod decides whether to try it as each schema is made.
z.config({ jitless: true });
