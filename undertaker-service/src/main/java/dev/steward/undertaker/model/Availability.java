package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelName;
import java.util.List;

/** How a model stands that nobody has asked to destroy. */
record Availability(Life life) {
    Decision decide(Sighting seen) {
        Item namespace = seen.namespace();
        if (namespace == null || namespace.terminating()) {
            return homeless();
        }
        return Decision.tell(
                life.progress().housing(new ModelName(namespace.name())), available(), Decision.Next.WHEN_WOKEN);
    }

    Decision homeless() {
        ModelName name = life.model().name();
        if (!life.provisionerDeployed()) {
            return telling(Verdict.waiting(
                    "NoNamespace",
                    "No namespace " + name
                            + " carries this model's labels, and no provisioner is deployed to make one"));
        }
        ModelWorkloads workloads = life.model().workloads();
        String explanation = workloads == null ? "" : workloads.message();
        if (life.model().namespaceIs(ModelWorkloads.Namespace.CONFLICT)) {
            return telling(new Verdict(
                    Status.BLOCKED,
                    "NameTaken",
                    explanation,
                    List.of(new Obstacle("Namespace", name.value(), "is not this model's"))));
        }
        return telling(Verdict.waiting(
                "NoNamespace",
                explanation.isEmpty() ? "Waiting for the provisioner to make the namespace " + name : explanation));
    }

    Decision failing(Failure failure) {
        return telling(
                        life.model().namespaceIs(ModelWorkloads.Namespace.READY)
                                ? available()
                                : Verdict.waiting(failure.reason(), failure.message()))
                .retrying(failure);
    }

    /** The provisioner has something to say about a ready namespace only if it cannot repair it. */
    private Verdict available() {
        ModelWorkloads workloads = life.model().workloads();
        boolean ready = workloads != null && workloads.namespace() == ModelWorkloads.Namespace.READY;
        return new Verdict(
                Status.AVAILABLE, null, ready ? requireNonNull(workloads).message() : "", List.of());
    }

    private Decision telling(Verdict verdict) {
        return Decision.tell(life.progress(), verdict, Decision.Next.WHEN_WOKEN);
    }
}
