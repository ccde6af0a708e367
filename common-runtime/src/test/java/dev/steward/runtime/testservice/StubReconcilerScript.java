package dev.steward.runtime.testservice;

import dev.steward.events.input.ApplicationScaled;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.WorkKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Lets a test decide what the service does for a key, on any replica, and records the calls of the reconciler. */
public final class StubReconcilerScript {
    /**
     * One call of the reconciler.
     *
     * @param number counts the key's runs from 1
     * @param usual the outcome that stores and reports the scale
     */
    public record Call(
            int number, String replica, int scale, ReconcileContext context, ReconcileOutcome usual, Instant began) {}

    /** Stands in for a reconciler's work on an outside system. */
    public interface Behaviour {
        ReconcileOutcome run(Call call) throws InterruptedException;
    }

    private final Map<WorkKey, Behaviour> behaviours = new ConcurrentHashMap<>();
    private final Map<WorkKey, Consumer<ApplicationScaled>> storeSteps = new ConcurrentHashMap<>();
    private final Map<WorkKey, List<Call>> calls = new HashMap<>();

    public void onRun(WorkKey key, Behaviour behaviour) {
        behaviours.put(key, behaviour);
    }

    /** Sets the behaviour of the first run only. Later runs end as usual. */
    public void onFirstRun(WorkKey key, Behaviour behaviour) {
        onRun(key, call -> call.number() == 1 ? behaviour.run(call) : call.usual());
    }

    /** Adds a step that runs in intake's transaction, before the key's event is applied. */
    public void onStore(WorkKey key, Consumer<ApplicationScaled> step) {
        storeSteps.put(key, step);
    }

    public synchronized List<Call> calls(WorkKey key) {
        return List.copyOf(calls.getOrDefault(key, List.of()));
    }

    public Call awaitCall(WorkKey key, int number) {
        return AwaitilityDefaults.eventually()
                .until(() -> calls(key), made -> made.size() >= number)
                .get(number - 1);
    }

    void storing(WorkKey key, ApplicationScaled event) {
        storeSteps.getOrDefault(key, _ -> {}).accept(event);
    }

    ReconcileOutcome run(WorkKey key, String replica, int scale, ReconcileContext context, ReconcileOutcome usual)
            throws InterruptedException {
        Call call;
        synchronized (this) {
            List<Call> made = calls.computeIfAbsent(key, _ -> new ArrayList<>());
            call = new Call(made.size() + 1, replica, scale, context, usual, Instant.now());
            made.add(call);
        }
        return behaviours.getOrDefault(key, Call::usual).run(call);
    }
}
