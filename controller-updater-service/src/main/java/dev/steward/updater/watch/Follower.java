package dev.steward.updater.watch;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.juju.ControllerWatch;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.updater.model.Contact;
import dev.steward.updater.store.ControllerEntity;
import dev.steward.updater.store.ControllerRepository.Watched;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a watch on one controller, and dials again whenever it ends, until interrupted or no longer wanted. */
final class Follower implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(Follower.class);

    private final Watched watched;
    private final UUID holder;
    private final Contacts contacts;
    private final JujuClient juju;
    private final RuntimeProperties.Backoff backoff;
    private Contact contact = Contact.NONE;
    private int failures;

    Follower(Watched watched, UUID holder, Contacts contacts, JujuClient juju, RuntimeProperties.Backoff backoff) {
        this.watched = watched;
        this.holder = holder;
        this.contacts = contacts;
        this.juju = juju;
        this.backoff = backoff;
    }

    @Override
    public void run() {
        try {
            while (true) {
                try {
                    follow();
                } catch (RuntimeException e) {
                    log.warn("The watch on {} starts again: {}", watched.id(), e.toString());
                }
                Thread.sleep(backoff.after(++failures));
            }
        } catch (InterruptedException _) {
            // Its work is over.
        }
    }

    private void follow() throws InterruptedException {
        ControllerEntity row = contacts.read(watched);
        ExternalControllerAdded event = row.wanted()
                .standing()
                .filter(added -> added.version() == watched.version())
                .orElseThrow(InterruptedException::new);
        contact = row.progress().under(event);
        boolean answered = false;
        try (ControllerWatch watch = juju.watch(contact.toDial(event))) {
            while (true) {
                learn(contact.connected(watch.connectedTo(), watch.next()));
                answered = true;
                failures = 0;
            }
        } catch (JujuException e) {
            // A connection that ends says little: the controller may just have moved. The next dial tells.
            if (!answered) {
                Status status = e.kind() == JujuException.Kind.NOT_SUPPORTED ? Status.UNSUPPORTED : Status.UNREACHABLE;
                learn(contact.failed(status, e.reason(), String.valueOf(e.getMessage())));
            }
        }
    }

    private void learn(Contact next) throws InterruptedException {
        if (!next.equals(contact) && !contacts.store(watched, holder, next)) {
            throw new InterruptedException();
        }
        contact = next;
    }
}
