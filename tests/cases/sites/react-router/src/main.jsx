import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Route, Routes } from 'react-router';
import { NotFound } from './NotFound.jsx';

createRoot(document.getElementById('app')).render(
  <BrowserRouter>
    <nav><Link to="/">Corner Shop</Link></nav>
    <Routes>
      <Route path="/" element={<h1>Welcome</h1>} />
      <Route path="/pricing" element={<h1>Pricing</h1>} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  </BrowserRouter>,
);
