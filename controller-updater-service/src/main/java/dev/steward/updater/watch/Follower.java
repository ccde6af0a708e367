package dev.steward.updater.watch;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.juju.ControllerWatch;
import dev.steward.juju.JujuException;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.settings.ServiceName;
import dev.steward.runtime.work.KeyLogContext;
import dev.steward.runtime.work.WorkKey;
import dev.steward.updater.model.Contact;
import dev.steward.updater.store.ControllerEntity;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.ratelimiter.RateLimiter;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a watch on one controller, and dials again whenever it ends, until it is stopped. */
final class Follower {
    private static final Logger log = LoggerFactory.getLogger(Follower.class);

    private final Watched watched;
    private final Contacts contacts;
    private final Dialling dialling;
    private final CircuitBreaker breaker;
    private final Thread thread;
    private Contact contact = Contact.NONE;
    private volatile boolean stopped;
    private volatile boolean broken;

    Follower(Watched watched, Contacts contacts, Dialling dialling) {
        this.watched = watched;
        this.contacts = contacts;
        this.dialling = dialling;
        this.breaker = dialling.newBreaker(watched.id());
        this.thread = Thread.ofVirtual().name("follower").unstarted(this::run);
    }

    Follower start() {
        thread.start();
        return this;
    }

    /** Ends a dial in progress too. */
    void stop() {
        stopped = true;
        thread.interrupt();
    }

    /** It could not read or store, so what it knows may differ from what is stored. It needs a successor. */
    boolean isBroken() {
        return broken;
    }

    CircuitBreaker breaker() {
        return breaker;
    }

    private void run() {
        var context = new KeyLogContext(ServiceName.CONTROLLER_UPDATER, new WorkKey(watched.id(), ""));
        try {
            ControllerEntity row = contacts.read(watched);
            ExternalControllerAdded event = row.wanted()
                    .standing()
                    .filter(added -> added.version() == watched.version())
                    .orElseThrow(InterruptedException::new);
            contact = row.progress().under(event);
            follow(event);
            // A controller that lacks the facade is not asked again until a new event or a restart.
            while (contact.status() != Status.UNSUPPORTED) {
                dialling.pause();
                follow(event);
            }
        } catch (InterruptedException _) {
            broken = true;
        } catch (RuntimeException | Error e) {
            FatalErrors.endIfSo(e);
            if (!stopped) {
                log.warn("The watch starts again: {}", e.toString());
            }
            broken = true;
        } finally {
            context.close();
        }
    }

    private void follow(ExternalControllerAdded event) throws InterruptedException {
        Dialling.Opened opened;
        try {
            opened = dialling.open(contact.toDial(event), breaker);
        } catch (JujuException e) {
            Status status = e.kind() == JujuException.Kind.NOT_SUPPORTED ? Status.UNSUPPORTED : Status.UNREACHABLE;
            learn(contact.failed(status, e.reason(), String.valueOf(e.getMessage())));
            return;
        }
        ControllerWatch watch = opened.watch();
        try (watch) {
            List<Address> advertised = opened.advertised();
            RateLimiter changes = dialling.newPaceOfChanges();
            while (true) {
                Contact before = contact;
                learn(contact.connected(watch.connectedTo(), advertised, watch.lastHeard()));
                if (contact.hasMovedSince(before)) {
                    return;
                }
                dialling.awaitTurn(changes);
                advertised = watch.next();
            }
        } catch (JujuException _) {
            // A connection that ends says little: the controller may just have restarted. The next dial tells.
            contact = contact.lastHeardAt(watch.lastHeard());
        }
    }

    private void learn(Contact next) throws InterruptedException {
        if (!next.equals(contact) && !contacts.store(watched, next)) {
            throw new InterruptedException();
        }
        contact = next;
    }
}
