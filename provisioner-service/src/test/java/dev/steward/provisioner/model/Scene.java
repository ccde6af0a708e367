package dev.steward.provisioner.model;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Filesystem;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.Storage;
import dev.steward.provisioner.model.Decision.Tell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An application that is deployed and settled until a test changes something. */
final class Scene {
    Model model = Given.ALIVE;
    Policy policy = new Policy(List.of("shop"), List.of(), "cluster-admin");
    Application application;
    ApplicationProgress progress = new ApplicationProgress(Stage.DEPLOYED, 1, List.of(), null);
    Instant now = Instant.EPOCH;

    Presence namespace = Presence.CURRENT;
    final Map<Part, Presence> parts = new EnumMap<>(Part.class);
    int replicas;
    boolean acknowledged = true;
    boolean keepsClaims = true;
    boolean rollsAll = true;
    String refusal;
    final List<Sighting.Template> templates = new ArrayList<>();
    final Map<Integer, Sighting.Pod> pods = new TreeMap<>();
    final List<Sighting.Claim> claims = new ArrayList<>();
    final List<Sighting.SecretFault> secrets = new ArrayList<>();
    final List<Sighting.Legacy> legacy = new ArrayList<>();
    boolean wrongController;
    /** Stands for the password's hash, and is part of the UIDs of new claims. */
    String deployment = "first";

    Scene(int units) {
        application = Given.after(Given.desired(1, units));
        replicas = units;
        Stream.of(Part.values()).forEach(part -> parts.put(part, Presence.CURRENT));
        parts.put(Part.CLUSTER_ROLE_BINDING, Presence.MISSING);
        IntStream.range(0, units).forEach(ordinal -> pod(ordinal, true, Unit.Status.RUNNING));
    }

    static Decision act(Action... actions) {
        return new Decision.Act(List.of(actions));
    }

    static Size size(String text) {
        return Size.of(new Storage("data", text, null, null));
    }

    Scene send(ApplicationEvent... events) {
        for (ApplicationEvent event : events) {
            application = application.with(event);
        }
        return this;
    }

    /** The next specification, with these fields. */
    Scene want(String fields) {
        return send(Given.desired(application.version() + 1, null, fields));
    }

    Scene part(Part part, Presence presence) {
        parts.put(part, presence);
        return this;
    }

    Scene pod(int ordinal, boolean upToDate, Unit.Status status) {
        return pod(ordinal, "uid-" + ordinal, upToDate, status, "");
    }

    Scene pod(int ordinal, String uid, boolean upToDate, Unit.Status status, String message) {
        pods.put(ordinal, new Sighting.Pod("db-" + ordinal, uid, ordinal, upToDate, status, message, null, List.of()));
        return this;
    }

    Scene claim(int ordinal, boolean owned, Filesystem.Status status, Sighting.Room room) {
        claims.add(new Sighting.Claim(
                deployment + "-" + ordinal,
                ordinal,
                false,
                owned,
                new Filesystem("data", "data-db-" + ordinal, null, null, status),
                room,
                ""));
        return this;
    }

    Scene claim(int ordinal, boolean owned) {
        return claim(
                ordinal,
                owned,
                Filesystem.Status.ATTACHED,
                new Sighting.Room(size("1Gi"), size("1Gi"), Size.ZERO, false));
    }

    Scene emptied() {
        parts.replaceAll((_, _) -> Presence.MISSING);
        pods.clear();
        return this;
    }

    Scene at(Stage stage) {
        progress = stage == Stage.ABSENT ? ApplicationProgress.NONE : progress.beginning(stage, seen());
        return this;
    }

    Request request() {
        return new Request(Given.MODEL, Given.DB, model, application, policy);
    }

    Sighting seen() {
        return new Sighting(
                namespace,
                parts.entrySet().stream()
                        .map(part ->
                                new Sighting.Found(part.getKey(), part.getKey().name(), part.getValue()))
                        .toList(),
                parts.get(Part.STATEFUL_SET).isOurs()
                        ? new Sighting.Workload(replicas, acknowledged, keepsClaims, rollsAll, refusal, templates)
                        : null,
                List.copyOf(pods.values()),
                claims,
                List.of(),
                parts.get(Part.SECRET).isOurs() ? deployment : null,
                wrongController,
                secrets,
                legacy);
    }

    Decision decide() {
        return Provisioning.decide(request(), progress, seen(), now);
    }

    /** Stores each step, as JSON, until something else is decided. */
    Decision next() {
        for (int step = 0; step < 5; step++) {
            if (!(decide() instanceof Decision.Advance(ApplicationProgress next))) {
                return decide();
            }
            progress = Json.read(Json.write(next), ApplicationProgress.class);
        }
        throw new AssertionError("It advances without end: " + progress);
    }

    Tell told() {
        return (Tell) next();
    }

    ApplicationStatus report() {
        Tell verdict = told();
        return Reporting.of(request(), progress, seen(), verdict);
    }
}
