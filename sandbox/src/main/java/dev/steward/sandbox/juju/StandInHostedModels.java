package dev.steward.sandbox.juju;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The models that a controller hosts or redirects, and who may log in to them. Thread-safe. */
final class StandInHostedModels {
    private record Account(String model, String tag) {}

    private final Map<String, ModelName> names = new HashMap<>();
    private final Map<String, Controller> redirects = new HashMap<>();
    private final Map<Account, String> passwordHashes = new HashMap<>();
    private final Map<String, List<AgentTag>> logins = new HashMap<>();

    synchronized void add(ModelUuid model, ModelName name) {
        names.put(model.value(), name);
    }

    synchronized void addAgent(ModelUuid model, AgentTag agent, String passwordHash) {
        passwordHashes.put(new Account(model.value(), agent.value()), passwordHash);
    }

    synchronized void redirect(ModelUuid model, Controller to) {
        redirects.put(model.value(), to);
    }

    synchronized Optional<Controller> redirectOf(String model) {
        return Optional.ofNullable(redirects.get(model));
    }

    synchronized ModelName nameOf(String model) {
        ModelName name = names.get(model);
        if (name == null) {
            throw new JujuFacadeException("model not found", "this controller has no model " + model);
        }
        return name;
    }

    synchronized void logIn(String model, String tag, String password) {
        if (!hash(password).equals(passwordHashes.get(new Account(model, tag)))) {
            throw new JujuFacadeException("unauthorized access", "unknown agent or wrong password");
        }
        logins.computeIfAbsent(model, _ -> new ArrayList<>()).add(new AgentTag(tag));
    }

    synchronized List<AgentTag> logins(ModelUuid model) {
        return List.copyOf(logins.getOrDefault(model.value(), List.of()));
    }

    static String hash(String password) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-512").digest(password.getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(Arrays.copyOf(digest, 18));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
