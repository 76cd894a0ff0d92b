// Shows pushes and opens their game. It handles no fetch, so it never holds a stale page.

const ICON = "{% load static %}{% static 'img/icon-192.png' %}";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

async function tabsAt(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter((tab) => new URL(tab.url).pathname === path);
}

// Browsers end the subscription of a worker that shows nothing. So a push about the game in front
// of the player is still shown, but silently, and taken away at once.
async function show({ title, body, url }) {
  const watched = url.startsWith("/games/") && (await tabsAt(url)).some((tab) => tab.focused);
  const manner = watched ? { silent: true } : { renotify: true };
  await self.registration.showNotification(title, { body, icon: ICON, tag: url, data: { url }, ...manner });
  if (watched) for (const shown of await self.registration.getNotifications({ tag: url })) shown.close();
}

async function openPage(path) {
  const [tab] = await tabsAt(path);
  // With the mark, a browser that has been signed out signs in first.
  return tab ? tab.focus() : self.clients.openWindow(`${path}${path.includes("?") ? "&" : "?"}mine`);
}
