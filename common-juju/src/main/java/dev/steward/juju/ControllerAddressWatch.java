package dev.steward.juju;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An open watch on a controller's addresses. One thread calls {@link #next}; any thread may close it. */
public final class ControllerAddressWatch implements AutoCloseable {
    private final JujuControllerConnection connection;
    private final JujuFacadeCall awaitChange;
    private final JujuFacadeCall readAddresses;
    private boolean started;

    private ControllerAddressWatch(
            JujuControllerConnection connection, JujuFacadeCall awaitChange, JujuFacadeCall readAddresses) {
        this.connection = connection;
        this.awaitChange = awaitChange;
        this.readAddresses = readAddresses;
    }

    static ControllerAddressWatch open(WebSocketConnector connector, Controller controller)
            throws JujuException, InterruptedException {
        JujuControllerConnection connection = HappyEyeballsDialer.connect(connector, controller, "/api");
        try {
            JujuAdminLoginCall login = JujuAdminLoginCall.from(connection.call(JujuAdminLoginCall.anonymously()));
            login.checkController(controller.uuid());
            login.checkNoModel();
            connection.keepAlive();
            JujuFacadeReply watching = connection.call(login.call("CrossController", "WatchControllerInfo"));
            String watcher = watching.required(watching.onlyResult(), "NotifyWatcherId");
            return new ControllerAddressWatch(
                    connection,
                    login.call("NotifyWatcher", "Next").on(watcher),
                    login.call("CrossController", "ControllerInfo"));
        } catch (JujuException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Returns when the controller last answered a call or a ping. */
    public Instant lastHeard() {
        return connection.lastHeard();
    }

    /** Returns the address that connected first, in the form in which it was given. */
    public Address connectedTo() {
        return connection.address();
    }

    /**
     * Returns the addresses that the controller advertises, in its order, without duplicates and invalid ones. The first
     * call returns at once, and each later one blocks until the controller announces a change. The list may be empty,
     * equal the last one, or hold addresses that cannot be dialled.
     *
     * @throws JujuException if the connection breaks or is closed, a ping goes unanswered or the controller refuses.
     *     The watch is then closed, as it is after an interrupt.
     */
    public List<Address> next() throws JujuException, InterruptedException {
        try {
            if (started) {
                connection.callWithoutTimeout(awaitChange).response();
            }
            started = true;
            JsonNode info = connection.call(readAddresses).onlyResult();
            return JujuAddressParser.fromTexts(info.path("addresses"));
        } catch (JujuException e) {
            close();
            throw e;
        }
    }

    /** Closes the connection, and with it the controller's watcher. It does not block. */
    @Override
    public void close() {
        connection.close();
    }
}
