package dev.steward.system.chaos;

import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.Message;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelRunState;
import dev.steward.system.chaos.ChaosFinding.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Checks Steward's calls in the API server's audit log against the times at which a model was not to be written to. */
final class AuditLogChecker {
    record Call(Instant time, String verb, String resource, String namespace) {}

    private static final Set<String> GUARD_RAILS = Set.of("namespaces", "resourcequotas", "networkpolicies", "secrets");

    final List<Call> calls;
    int locks;
    int pauses;
    int retirements;
    private final Consumer<ChaosFinding> findings;

    AuditLogChecker(Path auditLog, Consumer<ChaosFinding> findings) throws IOException {
        this.calls = calls(auditLog);
        this.findings = findings;
    }

    void check(ModelProjection model) {
        checkLock(model);
        checkPause(model);
        model.latest(ModelDying.class).map(ModelDying::notBefore).ifPresent(time -> checkRetirement(model, time));
    }

    /**
     * Checks that nothing was written under the lock. It lasts from the first report that says {@code locked} until
     * the event that lifts it is sent.
     */
    private void checkLock(ModelProjection model) {
        Instant from = first(model, message -> message instanceof MigrationStatus report && report.locked());
        Instant until = first(
                model,
                message -> message instanceof MigrationPhaseChanged event
                        && !event.phase().running());
        Instant success = first(
                model,
                message -> message instanceof MigrationPhaseChanged event
                        && event.phase().succeeded());
        if (!from.isBefore(until)) {
            return;
        }
        locks++;
        callsIn(model)
                .filter(call -> call.time().isAfter(from) && call.time().isBefore(until))
                .filter(call -> !(call.resource().equals("secrets")
                        && call.verb().equals("patch")
                        && call.time().isAfter(success)))
                .forEach(call -> addFinding(
                        Check.LOCK, call.resource() + " of " + model.name(), "were written under the lock: " + call));
    }

    /** A model that is paused before it was ever available still gets its namespace and its guard rails. */
    private void checkPause(ModelProjection model) {
        Instant from = firstReport(model, ModelStatus.Status.PAUSED);
        Instant until = first(
                model, message -> message instanceof ModelStateChanged event && event.state() != ModelRunState.PAUSED);
        boolean isSetUp = firstReport(model, ModelStatus.Status.AVAILABLE).isBefore(from);
        if (from.isBefore(until)) {
            pauses++;
            callsIn(model)
                    .filter(call -> call.time().isAfter(from) && call.time().isBefore(until))
                    .filter(call -> isSetUp || !GUARD_RAILS.contains(call.resource()))
                    .forEach(call -> addFinding(
                            Check.PAUSE, call.resource() + " of " + model.name(), "were written in a pause: " + call));
        }
    }

    /** A suspension may delete a pod that its controller would not. */
    private void checkRetirement(ModelProjection model, Instant time) {
        retirements++;
        callsIn(model)
                .filter(call -> call.time().isBefore(time)
                        && call.verb().startsWith("delete")
                        && !call.resource().equals("pods"))
                .forEach(call -> addFinding(
                        Check.RETIREMENT,
                        call.resource() + " of " + model.name(),
                        "were deleted before the time: " + call));
    }

    private Stream<Call> callsIn(ModelProjection model) {
        return calls.stream().filter(call -> call.namespace().equals(model.name()));
    }

    private void addFinding(Check check, String subject, String detail) {
        findings.accept(new ChaosFinding(check, subject, detail));
    }

    private static Instant firstReport(ModelProjection model, ModelStatus.Status status) {
        return first(model, message -> message instanceof ModelStatus report && report.status() == status);
    }

    /** Returns the time of the first message that passes the test, or {@link Instant#MAX} if none does. */
    private static Instant first(ModelProjection model, Predicate<Message> test) {
        return model.timeline().stream()
                .filter(moment -> test.test(moment.message()))
                .map(TimestampedEventPayload::time)
                .findFirst()
                .orElse(Instant.MAX);
    }

    /**
     * Reads Steward's calls. A killed API server may leave its last line unfinished, and the next server appends to
     * that line, so only the last entry of each line is parsed.
     */
    private static List<Call> calls(Path auditLog) throws IOException {
        try (Stream<String> lines = Files.lines(auditLog)) {
            return lines.map(line ->
                            JsonMapper.shared().readTree(line.substring(line.lastIndexOf("{\"kind\":\"Event\""))))
                    .filter(entry -> entry.path("userAgent").asString("").equals(ChaosInvariantChecker.USER_AGENT))
                    .map(entry -> new Call(
                            Instant.parse(entry.path("requestReceivedTimestamp").asString()),
                            entry.path("verb").asString(),
                            entry.at("/objectRef/resource").asString(),
                            entry.at("/objectRef/namespace").asString("")))
                    .toList();
        }
    }
}
