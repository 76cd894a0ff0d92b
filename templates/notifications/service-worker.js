// Shows pushes and opens their game, and has a page for when the site cannot be reached.
// It stores nothing, so it never holds a stale page or a private one.

const ICON = "{% load static %}{% static 'img/icon-192.png' %}";
const OFFLINE = "{{ offline_page|escapejs }}";

self.addEventListener("install", () => self.skipWaiting());
// A page is then asked for while this worker is still waking up.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));
self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

async function pageFor({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return new Response(OFFLINE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

async function tabsAt(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter((tab) => new URL(tab.url).pathname === path);
}

// Browsers end the subscription of a worker that shows nothing. So a push about the game in front
// of the player is still shown, but silently, and taken away at once. The hands of a series have
// their own addresses but one `about`, so that a push replaces the last.
async function show({ title, body, url, about = url }) {
  const watched = url.startsWith("/games/") && (await tabsAt(url)).some((tab) => tab.focused);
  const manner = watched ? { silent: true } : { renotify: true };
  await closeThoseAbout(about).catch(() => {});
  await self.registration.showNotification(title, { body, icon: ICON, tag: about, data: { url, about }, ...manner });
  if (watched) await closeThoseAbout(about);
}

// iOS neither replaces a notification by its tag nor finds it by that.
async function closeThoseAbout(about) {
  for (const shown of await self.registration.getNotifications()) {
    if ((shown.data?.about ?? shown.data?.url) === about) shown.close();
  }
}

// A worker cannot read cookies, so it takes the CSRF token from a form. If this fails, push.js makes
// up for it on the next visit.
async function subscribeAgain() {
  const page = await (await fetch("{% url 'notification-settings' %}")).text();
  const applicationServerKey = page.match(/data-site-key="([^"]+)"/)?.[1];
  if (!applicationServerKey) return; // Signed out.
  const token = page.match(/name="csrfmiddlewaretoken" value="([^"]+)"/)[1];
  const { pushManager } = self.registration;
  const current =
    (await pushManager.getSubscription()) ?? (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  await fetch("/api/v1/push/subscriptions/", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(current),
  });
}

async function openPage(path) {
  const [tab] = await tabsAt(path);
  // With the mark, a browser that has been signed out signs in first.
  return tab ? tab.focus() : self.clients.openWindow(`${path}${path.includes("?") ? "&" : "?"}mine`);
}
