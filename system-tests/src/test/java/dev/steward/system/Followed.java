package dev.steward.system;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.sandbox.demo.Platform;
import dev.steward.sandbox.juju.StandInController;
import java.util.List;
import java.util.function.Predicate;

/** Runs a stand-in controller, sends the events that make the updater watch it, and waits for its reports. */
record Followed(Platform platform, StandInController peer, Controller given) implements AutoCloseable {

    static Followed start(Platform platform) {
        var peer = StandInController.start();
        return new Followed(platform, peer, peer.details());
    }

    long add() {
        return add(given.caCert());
    }

    long add(String caCert) {
        return platform.send(
                version -> new ExternalControllerAdded(given.uuid(), version, null, given.addresses(), caCert));
    }

    void remove() {
        platform.send(version -> new ExternalControllerRemoved(given.uuid(), version));
        await(Status.REMOVED);
    }

    /** Makes the controller advertise only a new port, and waits until that is reported. */
    void move() {
        peer.advertise(List.of(peer.listen()));
        awaitAdvertised();
    }

    void awaitAdvertised() {
        List<Address> addresses = peer.details().addresses();
        await(
                "connected at " + addresses,
                report -> report.status() == Status.CONNECTED
                        && report.addresses().equals(addresses));
    }

    ExternalControllerStatus await(Status status) {
        return await(status.word(), report -> report.status() == status);
    }

    ExternalControllerStatus await(String what, Predicate<ExternalControllerStatus> test) {
        return platform.await(ExternalControllerStatus.class, given.uuid(), what, test);
    }

    @Override
    public void close() {
        peer.close();
    }
}
