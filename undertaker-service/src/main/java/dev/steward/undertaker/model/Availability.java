package dev.steward.undertaker.model;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelName;
import java.util.List;

/** How a model stands that nobody has asked to destroy. */
record Availability(Life life) {
    Decision decide(Sighting seen) {
        if (seen.isActive()) {
            return Decision.tell(
                    life.progress().housing(), Verdict.settled(Status.AVAILABLE), Decision.Next.WHEN_WOKEN);
        }
        return homeless();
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
                                ? Verdict.settled(Status.AVAILABLE)
                                : Verdict.waiting(failure.reason(), failure.message()))
                .retrying(failure);
    }

    private Decision telling(Verdict verdict) {
        return Decision.tell(life.progress(), verdict, Decision.Next.WHEN_WOKEN);
    }
}
