package dev.steward.sandbox.juju;

import dev.steward.events.value.Address;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The addresses that a controller advertises, and the watchers that are notified when they are set. Thread-safe. */
final class Advertisement {
    private final Set<Watcher> watchers = ConcurrentHashMap.newKeySet();
    private volatile List<Address> addresses = List.of();

    List<Address> addresses() {
        return addresses;
    }

    void set(List<Address> addresses) {
        this.addresses = List.copyOf(addresses);
        watchers.forEach(Watcher::fire);
    }

    Watcher watch() {
        var watcher = new Watcher();
        watchers.add(watcher);
        return watcher;
    }

    void stop(Watcher watcher) {
        watchers.remove(watcher);
        watcher.stop();
    }
}
