// Fills in ampgen's own 404 page.

import { fillIn } from './fill.js';

fillIn(document.body);
