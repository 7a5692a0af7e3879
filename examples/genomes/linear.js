// A register program converts to an ordinary model.
import { fit } from 'cistron';

const boxes = Array.from({ length: 50 }, (_, at) => {
  const [width, height, depth] = [1 + (at % 5), 1 + ((at * 3) % 7), 1 + ((at * 5) % 11)];
  return { width, height, depth, volume: width * height * depth };
});

const { formula } = await fit(boxes, { algorithm: 'linear', generations: 20 });
console.log(`volume = ${formula}`);
