package dev.steward.juju;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An open watch on a controller's addresses. One thread calls {@link #next}; any thread may close it. */
public final class ControllerWatch implements AutoCloseable {
    private final Connection connection;
    private final Call awaitChange;
    private final Call readAddresses;
    private boolean started;

    private ControllerWatch(Connection connection, Call awaitChange, Call readAddresses) {
        this.connection = connection;
        this.awaitChange = awaitChange;
        this.readAddresses = readAddresses;
    }

    static ControllerWatch open(Dialler dialler, Controller controller) throws JujuException, InterruptedException {
        Connection connection = Race.connect(dialler, controller, "/api");
        try {
            Login login = Login.from(connection.call(Login.anonymously()));
            login.checkController(controller.uuid());
            login.checkNoModel();
            connection.keepAlive();
            Reply watching = connection.call(login.call("CrossController", "WatchControllerInfo"));
            String watcher = watching.required(watching.onlyResult(), "NotifyWatcherId");
            return new ControllerWatch(
                    connection,
                    login.call("NotifyWatcher", "Next").on(watcher),
                    login.call("CrossController", "ControllerInfo"));
        } catch (JujuException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** When the controller last answered a call or a ping. */
    public Instant lastHeard() {
        return connection.lastHeard();
    }

    /** The address that won the race, as it was given. */
    public Address connectedTo() {
        return connection.address();
    }

    /**
     * The addresses that the controller gives out, in its order, without repeats and without any that does not parse.
     * The first call answers at once; each later one blocks until the controller announces a change. The list is the
     * peer's word: it may be empty, equal the last one, or hold addresses that cannot be dialled.
     *
     * @throws JujuException if the connection breaks or is closed, a ping goes unanswered or the controller refuses.
     *     The watch is then closed, as it is after an interrupt.
     */
    public List<Address> next() throws JujuException, InterruptedException {
        try {
            if (started) {
                connection.callAndWait(awaitChange).response();
            }
            started = true;
            JsonNode info = connection.call(readAddresses).onlyResult();
            return Addresses.fromTexts(info.path("addresses"));
        } catch (JujuException e) {
            close();
            throw e;
        }
    }

    /** Closes the connection, and with it the controller's watcher. Does not block. */
    @Override
    public void close() {
        connection.close();
    }
}
