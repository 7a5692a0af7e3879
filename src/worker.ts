import { builtIn } from './algorithms/built-in.js';
import { serve } from './streams/threads/serve.js';

serve(builtIn);
