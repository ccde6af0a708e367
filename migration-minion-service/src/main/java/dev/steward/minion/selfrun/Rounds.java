package dev.steward.minion.selfrun;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.Controller;
import dev.steward.minion.model.AgentMemory;
import dev.steward.minion.model.AgentResults;
import dev.steward.minion.model.AgentStep;
import dev.steward.minion.model.Login;
import dev.steward.minion.model.Migration;
import dev.steward.minion.model.Model;
import dev.steward.minion.model.SelfRun;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Takes the steps that the rules ask for. {@link #run} is for one thread. */
final class Rounds {
    private static final Logger log = LoggerFactory.getLogger(Rounds.class);

    /** The round has to be repeated, for the reason given. */
    static final class Unfinished extends Exception {
        private static final long serialVersionUID = 1L;

        Unfinished(String why) {
            super(why);
        }
    }

    private final Home home;
    private final Commands commands;
    private final OwnLogin ownLogin;
    private final Reporter reporter;
    private final Clock clock;
    private volatile @Nullable Model model;
    private volatile @Nullable Future<Login> login;
    private AgentResults results = AgentResults.NONE;

    Rounds(Home home, Commands commands, OwnLogin ownLogin, Reporter reporter, Clock clock) {
        this.home = home;
        this.commands = commands;
        this.ownLogin = ownLogin;
        this.reporter = reporter;
        this.clock = clock;
    }

    /** Returns whether this is news, which also cancels a login under way. */
    boolean hear(Model latest) {
        if (latest.equals(model)) {
            return false;
        }
        model = latest;
        Future<Login> underWay = login;
        if (underWay != null) {
            underWay.cancel(true);
        }
        return true;
    }

    boolean hasCaughtUp() {
        return model != null;
    }

    /** A report that cannot be sent holds up no step, and a step that fails holds up no report. */
    void run() throws IOException, ExecutionException, InterruptedException, Unfinished {
        Model known = model;
        if (known == null) {
            return;
        }
        try (var _ = MDC.putCloseable("model", home.conf().model().value());
                var _ = MDC.putCloseable("key", home.conf().tag().value())) {
            try {
                takeSteps(known);
            } finally {
                results = results.forNextRound();
                sendAnswers();
            }
        }
    }

    private void takeSteps(Model known) throws IOException, ExecutionException, InterruptedException, Unfinished {
        Journal journal = home.journal();
        while (known.equals(model)) {
            var rules = new SelfRun(home.conf().tag(), known, clock.instant());
            AgentMemory memory = journal.memory()
                    .orElseGet(() -> rules.firstMemory(home.conf().controller()));
            journal.store(memory);
            AgentStep step = rules.decide(memory, results);
            results = results.afterLogin(null);
            switch (step) {
                case AgentStep.LockDown _ -> {
                    try (var _ = home.lock().acquire("lockdown")) {
                        log.info("Locking down");
                        results = results.afterLockdown(commands.lockDown(variables(known)));
                    }
                }
                case AgentStep.Unlock _ -> {
                    try (var _ = home.lock().acquire("unlock")) {
                        log.info("Unlocking");
                        results = results.afterUnlock(commands.unlock(variables(known)));
                    }
                }
                case AgentStep.LogIn(Controller target) -> results = results.afterLogin(logIn(target, known));
                case AgentStep.Repoint(Controller controller, AgentMemory next) -> {
                    try (var _ = home.lock().acquire("write agent.conf")) {
                        home.files().pointAt(controller);
                    }
                    journal.store(next);
                    log.info("agent.conf now names controller {}", controller.uuid());
                }
                case AgentStep.Remember(AgentMemory next) -> journal.store(next);
                case AgentStep.Retry(AgentMemory next, String why) -> {
                    journal.store(next);
                    throw new Unfinished(why);
                }
                case AgentStep.Rest _ -> {
                    return;
                }
            }
        }
    }

    private void sendAnswers() throws IOException, ExecutionException, InterruptedException {
        Journal journal = home.journal();
        for (MigrationReported report :
                journal.memory().map(AgentMemory::unsent).orElse(List.of())) {
            reporter.send(report);
            journal.store(journal.memory().orElseThrow().afterSending(report));
            log.info(
                    "Answered {} of migration {}: {}",
                    report.phase(),
                    report.migrationId(),
                    report.success() ? "success" : report.message());
        }
    }

    /** Null if news cancelled it. */
    private @Nullable Login logIn(Controller target, Model known) throws ExecutionException, InterruptedException {
        var attempt = new FutureTask<>(() -> ownLogin.attempt(target));
        login = attempt;
        try {
            if (!known.equals(model)) {
                return null;
            }
            Thread.startVirtualThread(attempt);
            return attempt.get();
        } catch (CancellationException _) {
            return null;
        } finally {
            attempt.cancel(true);
        }
    }

    private Map<String, String> variables(Model known) {
        Optional<MigrationPhaseChanged> event = known.migration().map(Migration::latest);
        return Map.of(
                "STEWARD_AGENT", home.conf().tag().value(),
                "STEWARD_AGENT_CONF", home.files().current().toString(),
                "STEWARD_MIGRATION_ID",
                        event.map(it -> it.migrationId().value()).orElse(""),
                "STEWARD_MIGRATION_PHASE", event.map(it -> it.phase().word()).orElse(""));
    }
}
