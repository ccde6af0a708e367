package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Report;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.minion.model.Answer;
import dev.steward.minion.model.Decision;
import dev.steward.minion.model.Findings;
import dev.steward.minion.model.Login;
import dev.steward.minion.model.Migration;
import dev.steward.minion.model.Model;
import dev.steward.minion.model.Peers;
import dev.steward.minion.model.Phases;
import dev.steward.minion.model.Progress;
import dev.steward.simulation.Thing.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Set;

/** The minion's rules, against a target that is at times busy, away or unwilling. */
final class SimulatedMinion extends SimulatedService {
    SimulatedMinion(Simulation world) {
        super(world, Set.of(Topic.MIGRATIONS, Topic.MODELS, Topic.LIFE, Topic.WORKLOADS, Topic.MIGRATION_REPORTS));
    }

    @Override
    void store(Message message) {
        if (message instanceof MigrationReported report) {
            change(report.key(), Answer.of(report), first -> first);
        } else if (!(message instanceof Report)
                && change(message.key(), Model.UNKNOWN, model -> model.with(message))
                && row(message.key(), Model.UNKNOWN).migration().isPresent()) {
            wake(message.key());
        }
    }

    @Override
    void started() {}

    @Override
    Step reconcile(String key) {
        Model model = row(key, Model.UNKNOWN);
        Migration migration = model.migration().orElseThrow();
        var heard = new HashMap<AgentTag, Answer>();
        for (ApplicationName name : History.APPLICATIONS) {
            String answer =
                    migration.latest().migrationId() + "/" + migration.asked().orElse(null) + "/" + AgentTag.of(name);
            if (has(answer)) {
                heard.put(AgentTag.of(name), row(answer, Answer.SUCCESS));
            }
        }
        return decide(
                key,
                new Phases(model, migration, row("progress " + key, Progress.NONE), heard, new Peers(true, true)),
                new Findings.Nothing());
    }

    private Step decide(String key, Phases phases, Findings findings) {
        return switch (phases.decide(findings, world.chance.now)) {
            case Decision.ReadSecrets(var namespaces, var expected, var only) ->
                () -> decide(
                        key,
                        phases,
                        world.chance.fault(15)
                                ? new Findings.Trouble("ClusterUnreachable", "no answer")
                                : secrets(key, namespaces, expected, only));
            case Decision.LogIn(var target, var agents) ->
                () -> {
                    var results = new HashMap<AgentTag, Login>();
                    agents.forEach(agent -> results.put(
                            agent,
                            world.chance.fault(3)
                                    ? new Login.Failed(
                                            world.chance.among(List.of(Login.Result.values())), "Refused", "no")
                                    : new Login.Passed(target)));
                    return decide(key, phases, new Findings.Logins(results));
                };
            case Decision.Tell tell ->
                commit(
                        key,
                        switch (tell.next()) {
                            case NEVER -> null;
                            case AT_ONCE -> Duration.ZERO;
                            case SOON -> Duration.ofMillis(250);
                            case AFTER_BACKOFF -> BACKOFF;
                        },
                        () -> change("progress " + key, Progress.NONE, _ -> tell.progress()),
                        tell.statements());
        };
    }

    private Findings secrets(String model, List<ModelName> namespaces, Controller expected, List<AgentTag> only) {
        return new Findings.Secrets(namespaces.stream()
                .flatMap(namespace -> world.cluster.all(Kind.SECRET, namespace.value()).stream())
                .filter(secret -> secret.model.value().equals(model))
                .filter(secret -> only.isEmpty() || only.contains(AgentTag.of(secret.application)))
                .collect(toMap(
                        secret -> AgentTag.of(secret.application),
                        secret -> secret.controller == null
                                ? Findings.Pointing.NOWHERE
                                : secret.controller.equals(expected)
                                        ? Findings.Pointing.AT_THE_MODELS
                                        : Findings.Pointing.ELSEWHERE)));
    }
}
