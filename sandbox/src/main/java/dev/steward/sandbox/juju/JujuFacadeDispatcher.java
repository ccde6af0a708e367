package dev.steward.sandbox.juju;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.steward.events.value.Address;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes each request of one connection to its facade's method. Only that connection's thread may use it. */
final class JujuFacadeDispatcher {
    private static final Map<String, String> DENIED =
            Map.of("message", "an agent may ask only about itself", "code", "unauthorized access");

    private record UnitRefresh(
            String Life, String Resolved, @Nullable Map<String, String> Error) {}

    private final StandInControllerState controller;
    private final String model;
    private final StandInAdminFacade admin;
    private final Map<String, NotifyWatcher> watchers = new HashMap<>();
    private int lastWatcherId;

    JujuFacadeDispatcher(StandInControllerState controller, String model) {
        this.controller = controller;
        this.model = model;
        this.admin = new StandInAdminFacade(controller, model);
    }

    /** Returns a future that completes with the call's response, or fails with a {@link JujuFacadeException}. */
    CompletableFuture<Object> answer(JujuFacadeRequest request) {
        try {
            if (request.facade().equals("Admin")) {
                return completedFuture(admin.answer(request));
            }
            AuthenticatedCaller caller = admin.caller().orElseThrow(() -> JujuFacadeException.notImplemented(request));
            caller.checkAccess(request);
            return request.facade().equals("NotifyWatcher") && request.method().equals("Next")
                    ? watcher(request).next()
                    : completedFuture(answerImmediately(caller, request));
        } catch (JujuFacadeException refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
    }

    void end() {
        watchers.values().forEach(controller.advertisement()::stop);
    }

    private Object answerImmediately(AuthenticatedCaller caller, JujuFacadeRequest request) {
        return switch (request.facade() + "." + request.method()) {
            case "Pinger.Ping" -> Map.of();
            case "CAASOperator.Life" -> Map.of("results", perEntity(caller, request, JujuFacadeDispatcher::life));
            case "Machiner.Life" -> Map.of("results", perEntity(caller, request, JujuFacadeDispatcher::life));
            case "Uniter.Refresh" -> Map.of("Results", perEntity(caller, request, JujuFacadeDispatcher::refresh));
            case "CAASOperator.CurrentModel", "Uniter.CurrentModel" ->
                Map.of("name", controller.models().nameOf(model).value(), "uuid", model, "type", "caas");
            case "CrossController.ControllerInfo" -> controllerInfo();
            case "CrossController.WatchControllerInfo" -> watch();
            case "NotifyWatcher.Stop" -> stop(request);
            default -> throw JujuFacadeException.notImplemented(request);
        };
    }

    /** Returns one result for each entity in the request. The function is told whether that entity is the caller. */
    private static List<Object> perEntity(
            AuthenticatedCaller caller, JujuFacadeRequest request, Function<Boolean, Object> result) {
        return request.params()
                .path("entities")
                .valueStream()
                .map(entity -> result.apply(entity.path("tag").asString("").equals(caller.tag())))
                .toList();
    }

    private static Object life(boolean own) {
        return own ? Map.of("life", "alive") : Map.of("life", "", "error", DENIED);
    }

    private static Object refresh(boolean own) {
        return own ? new UnitRefresh("alive", "", null) : new UnitRefresh("", "", DENIED);
    }

    private Object controllerInfo() {
        List<String> addresses = controller.advertisement().addresses().stream()
                .map(Address::value)
                .toList();
        return Map.of("results", List.of(Map.of("addresses", addresses, "cacert", controller.caCert())));
    }

    private Object watch() {
        String id = String.valueOf(++lastWatcherId);
        watchers.put(id, controller.advertisement().watch());
        return Map.of("results", List.of(Map.of("NotifyWatcherId", id)));
    }

    private Object stop(JujuFacadeRequest request) {
        controller.advertisement().stop(watcher(request));
        watchers.remove(request.objectId());
        return Map.of();
    }

    private NotifyWatcher watcher(JujuFacadeRequest request) {
        NotifyWatcher watcher = watchers.get(request.objectId());
        if (watcher == null) {
            throw new JujuFacadeException("not found", "there is no watcher with this id");
        }
        return watcher;
    }
}
