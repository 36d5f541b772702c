// The part of the address after # holds the view. Nothing else does, so links, reloading, Back and Forward all work.
import { element } from './dom.js';
import { playerName } from './names.js';

/** @type {(address: Address) => Address} */
export const withoutBlanks = (address) => Object.fromEntries(Object.entries(address).filter(([, value]) => value));

/** @type {(address: Address, keys: string[]) => Address} */
export const pick = (address, keys) => withoutBlanks(Object.fromEntries(keys.map((key) => [key, address[key]])));

/** @type {() => Address} */
export const currentAddress = () => withoutBlanks(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));

/** @type {(address: Address) => string} */
export const hrefOf = (address) => `#${new URLSearchParams(withoutBlanks(address))}`;

/** @type {(address: Address, ...content: Content[]) => HTMLAnchorElement} */
export const link = (address, ...content) => element('a', { href: hrefOf(address) }, ...content);

/** @type {(address: Address, text: string) => HTMLAnchorElement} */
export const linkButton = (address, text) => element('a', { href: hrefOf(address), class: 'button' }, text);

/**
 * What a link to a player or to games keeps of the view that it is in.
 * @type {(address: Address) => Address}
 */
export const scopeOf = (address) => pick(address, ['rules', 'event', 'since', 'until']);

/** @type {(address: Address, name: string) => HTMLAnchorElement} */
export const playerLink = (address, name) => link({ view: 'player', ...scopeOf(address), player: name }, playerName(name));

/** @param {Address} address */
export function go(address) {
  location.hash = hrefOf(address);
}

/**
 * The same, but Back passes over the present view.
 * @param {Address} address
 */
export function redirect(address) {
  location.replace(hrefOf(address));
}

/**
 * For a view that has already changed itself.
 * @param {Address} address
 */
export function noteInAddress(address) {
  history.replaceState(history.state, '', hrefOf(address));
}

/** Shows the present view anew. */
export function refresh() {
  dispatchEvent(new Event('hashchange'));
}
