export const NotFound = () => (
  <main>
    <h1>Nothing here</h1>
    <ampgen-404 />
  </main>
);
