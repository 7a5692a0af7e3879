import { Random } from 'cistron';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useSearch } from './use-search.js';

const random = new Random(1);
const spring = Array.from({ length: 400 }, (_, row) => {
  const time = row / 50;
  return { time, height: 2.5 * Math.exp(-0.3 * time) * Math.cos(2 * time) + 0.05 * random.normal() };
});

function Search() {
  const { progress, shown, error } = useSearch(spring, 15);
  if (error) return <p role="alert">{error.message}</p>;
  if (!progress) return <p>Starting…</p>;
  return (
    <section>
      <p>
        {progress.stopReason ? 'Done' : 'Searching'}: generation {progress.generation}, R²{' '}
        {shown.train.r2.toFixed(4)}
      </p>
      <code>height = {shown.formula}</code>
    </section>
  );
}

function App() {
  const [isShown, setIsShown] = useState(true);
  return (
    <>
      <h1>What law does this spring follow?</h1>
      <button type="button" onClick={() => setIsShown(!isShown)}>
        {isShown ? 'Cancel' : 'Search again'}
      </button>
      {isShown && <Search />}
    </>
  );
}

createRoot(document.getElementById('app')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
