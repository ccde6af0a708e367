package dev.steward.system.support;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.juju.StandInController;
import java.util.List;
import java.util.function.Predicate;

/** Runs a stand-in controller, sends the events that make the updater watch it, and waits for its reports. */
public record ExternalControllerDriver(EventAndReportClient platform, StandInController peer, Controller initial)
        implements AutoCloseable {

    public static ExternalControllerDriver start(EventAndReportClient platform) {
        var peer = StandInController.start();
        return new ExternalControllerDriver(platform, peer, peer.details());
    }

    public long add() {
        return add(initial.caCert());
    }

    public long add(String caCert) {
        return platform.send(
                version -> new ExternalControllerAdded(initial.uuid(), version, null, initial.addresses(), caCert));
    }

    public void remove() {
        platform.send(version -> new ExternalControllerRemoved(initial.uuid(), version));
        await(Status.REMOVED);
    }

    /** Makes the controller advertise only a new port, and waits until that is reported. */
    public void move() {
        peer.advertise(List.of(peer.listen()));
        awaitAdvertised();
    }

    public void awaitAdvertised() {
        List<Address> addresses = peer.details().addresses();
        await(
                "connected at " + addresses,
                report -> report.status() == Status.CONNECTED
                        && report.addresses().equals(addresses));
    }

    public ExternalControllerStatus await(Status status) {
        return await(status.word(), report -> report.status() == status);
    }

    public ExternalControllerStatus await(String what, Predicate<ExternalControllerStatus> test) {
        return platform.await(ExternalControllerStatus.class, initial.uuid(), what, test);
    }

    @Override
    public void close() {
        peer.close();
    }
}
