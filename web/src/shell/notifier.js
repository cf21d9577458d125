// A service worker that only leads from a notification to its page. It caches nothing.
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

async function open(path) {
  const [tab] = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (!tab) return clients.openWindow(path);
  tab.postMessage(path);
  return tab.focus();
}
