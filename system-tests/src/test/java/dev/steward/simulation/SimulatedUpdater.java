package dev.steward.simulation;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.updater.model.Contact;
import dev.steward.updater.model.Peer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The updater's rules, with dials that may fail, or end after a newer event has come. */
final class SimulatedUpdater extends SimulatedService {
    private final List<ExternalControllerAdded> dialling = new ArrayList<>();

    SimulatedUpdater(Simulation world) {
        super(world, Set.of(Topic.EXTERNAL_CONTROLLERS));
    }

    @Override
    void store(Message message) {
        if (change(message.key(), Peer.UNKNOWN, peer -> peer.with((ExternalControllerEvent) message))) {
            row(message.key(), Peer.UNKNOWN).standing().ifPresent(dialling::add);
            wake(message.key());
        }
    }

    @Override
    void started() {
        row(History.PEER.value(), Peer.UNKNOWN).standing().ifPresent(dialling::add);
    }

    @Override
    void findOwnMoves(List<Runnable> moves) {
        if (!dialling.isEmpty()) {
            moves.add(() -> {
                boolean fails = world.chance.fault(3);
                ExternalControllerAdded event = fails ? dialling.getFirst() : dialling.removeFirst();
                UnaryOperator<Contact> learn = contact -> fails
                        ? contact.under(event)
                                .failed(
                                        ExternalControllerStatus.Status.UNREACHABLE,
                                        "ControllerUnreachable",
                                        "no answer")
                        : contact.under(event)
                                .connected(event.addresses().getFirst(), event.addresses(), world.chance.now);
                if (change("contact", Contact.NONE, learn)) {
                    wake(event.key());
                }
            });
        }
    }

    @Override
    Step reconcile(String key) {
        return commit(
                key,
                null,
                () -> {},
                List.of(row(key, Peer.UNKNOWN).report(History.PEER, row("contact", Contact.NONE))));
    }
}
