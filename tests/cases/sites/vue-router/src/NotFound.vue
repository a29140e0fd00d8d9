<template>
  <main>
    <h1>Nothing here</h1>
    <component :is="'ampgen-404'" />
  </main>
</template>
