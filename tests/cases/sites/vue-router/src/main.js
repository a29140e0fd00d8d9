import { createApp, h } from 'vue';
import { RouterLink, RouterView, createRouter, createWebHistory } from 'vue-router';
import NotFound from './NotFound.vue';

const titled = (title) => ({ render: () => h('h1', title) });
const routes = [
  { path: '/', component: titled('Welcome') },
  { path: '/pricing', component: titled('Pricing') },
  { path: '/:rest(.*)', component: NotFound },
];
const app = createApp({ render: () => [h('nav', h(RouterLink, { to: '/' }, () => 'Corner Shop')), h(RouterView)] });
app.use(createRouter({ history: createWebHistory(), routes })).mount('#app');
