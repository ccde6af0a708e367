package dev.steward.sandbox.juju;

import dev.steward.events.value.Address;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The addresses that a controller advertises, and the watchers that are notified when they are set. Thread-safe. */
final class AdvertisedControllerAddresses {
    private final Set<NotifyWatcher> watchers = ConcurrentHashMap.newKeySet();
    private volatile List<Address> addresses = List.of();

    List<Address> addresses() {
        return addresses;
    }

    void set(List<Address> addresses) {
        this.addresses = List.copyOf(addresses);
        watchers.forEach(NotifyWatcher::fire);
    }

    NotifyWatcher watch() {
        var watcher = new NotifyWatcher();
        watchers.add(watcher);
        return watcher;
    }

    void stop(NotifyWatcher watcher) {
        watchers.remove(watcher);
        watcher.stop();
    }
}
