package dev.steward.sandbox.juju;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import io.netty.util.NetUtil;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The Admin facade of one connection. It is the only facade that answers before a login. */
final class StandInAdminFacade {
    private final StandInControllerState controller;
    private final String model;
    private @Nullable AuthenticatedCaller caller;

    /**
     * Creates the facade. {@code model} is the UUID in the connection's path, or empty on a connection to the
     * controller alone.
     */
    StandInAdminFacade(StandInControllerState controller, String model) {
        this.controller = controller;
        this.model = model;
    }

    Optional<AuthenticatedCaller> caller() {
        return Optional.ofNullable(caller);
    }

    Object answer(JujuFacadeRequest request) {
        if (request.version() != 3) {
            throw new JujuFacadeException("not supported", "only version 3 of Admin is supported");
        }
        return switch (request.method()) {
            case "Login" -> logIn(request.params());
            case "RedirectInfo" ->
                controller
                        .models()
                        .redirectOf(model)
                        .map(StandInAdminFacade::redirectInfo)
                        .orElseThrow(() -> new JujuFacadeException("", "this connection is not redirected"));
            default -> throw JujuFacadeException.notImplemented(request);
        };
    }

    private Object logIn(JsonNode params) {
        if (caller != null) {
            throw new JujuFacadeException("", "this connection has logged in before");
        }
        Map<String, Object> result = new HashMap<>();
        if (!model.isEmpty()) {
            requireHostedModel();
            result.put("model-tag", "model-" + model);
        }
        var candidate = new AuthenticatedCaller(params.path("auth-tag").asString(""));
        authenticate(candidate, params);
        caller = candidate;
        result.put("controller-tag", "controller-" + controller.uuid().value());
        result.put("server-version", "3.6.0");
        result.put("servers", servers(controller.advertisement().addresses()));
        result.put(
                "facades",
                candidate.facades().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(facade -> Map.of("name", facade.getKey(), "versions", facade.getValue()))
                        .toList());
        return result;
    }

    private void requireHostedModel() {
        controller.models().redirectOf(model).ifPresent(to -> {
            Map<String, Object> info = new HashMap<>(redirectInfo(to));
            info.put("controller-tag", "controller-" + to.uuid().value());
            // Juju's JavaScript client looks for the code in the message.
            throw new JujuFacadeException("redirection required", "redirection required", info);
        });
        controller.models().nameOf(model);
    }

    private void authenticate(AuthenticatedCaller candidate, JsonNode params) {
        if (candidate.isAnonymous()) {
            if (!params.path("macaroons").isEmpty()) {
                throw new JujuFacadeException("unauthorized access", "an anonymous login carries no macaroons");
            }
            return;
        }
        if (!controller.loginLimit().admit()) {
            throw new JujuFacadeException("try again", "too many agents are logging in");
        }
        controller
                .models()
                .logIn(model, candidate.tag(), params.path("credentials").asString(""));
    }

    private static Map<String, Object> redirectInfo(Controller to) {
        return Map.of("servers", servers(to.addresses()), "ca-cert", to.caCert());
    }

    private static List<?> servers(List<Address> addresses) {
        return addresses.stream().map(address -> List.of(hostPort(address))).toList();
    }

    private static Map<String, Object> hostPort(Address address) {
        String host = address.host();
        String type = NetUtil.isValidIpV4Address(host) ? "ipv4" : host.contains(":") ? "ipv6" : "hostname";
        return Map.of("value", host, "type", type, "scope", "local-cloud", "port", address.port());
    }
}
