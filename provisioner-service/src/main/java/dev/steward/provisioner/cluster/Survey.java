package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.ClusterView;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Mirror;
import dev.steward.provisioner.model.Part;
import dev.steward.provisioner.model.Presence;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.model.Sighting;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Reads an application. Its own objects come from the given view. Other parties' are in no cache, and are fetched only
 * when a decision turns on them.
 */
@Component
public class Survey {
    private final Kubernetes kubernetes;
    private final Mirror mirror;
    private final Comparisons comparisons;

    Survey(Kubernetes kubernetes, Mirror mirror) {
        this.kubernetes = kubernetes;
        this.mirror = mirror;
        this.comparisons = new Comparisons(kubernetes);
    }

    public ApplicationObjects read(ClusterView view, Request request) {
        ModelCreated model = request.model().created();
        if (model == null) {
            return homeless(request, Map.of());
        }
        var manifests = new Manifests(request, model.name());
        Optional<Namespace> named = view.get(Namespace.class, model.name().value());
        Namespace namespace = named.filter(it -> Labels.areOn(it, Labels.of(request.modelUuid())))
                .orElse(null);
        // A create that lands late may find the name passed on to another model, and is swept from there.
        boolean succeeded =
                request.model().destroying() && named.flatMap(Labels::model).isPresent();
        if (namespace == null && !succeeded) {
            return homeless(request, slots(view, manifests, List.of(Part.CLUSTER_ROLE_BINDING)));
        }
        // The StatefulSet is read before its pods, which are then at least as new as its status.
        Map<Part, Slot> slots = slots(view, manifests, List.of(Part.values()));
        List<Pod> pods = view.list(Pod.class, model.name(), manifests.labels());
        List<PersistentVolumeClaim> claims = view.list(PersistentVolumeClaim.class, model.name(), manifests.labels());

        Slot workloadSlot = requireNonNull(slots.get(Part.STATEFUL_SET));
        StatefulSet workload = workloadSlot.ours(StatefulSet.class).orElse(null);
        Optional<Secret> secret = requireNonNull(slots.get(Part.SECRET)).ours(Secret.class);
        Controller controller = request.model().controller();
        Specification wanted =
                request.model().destroying() ? null : request.application().specification();
        List<Sighting.Pod> units = UnitReadings.pods(request.name(), pods, workload);
        boolean secretsMatter = workloadSlot.presence() != Presence.CURRENT
                || units.stream().anyMatch(unit -> unit.status() == Unit.Status.ERROR);
        List<HasMetadata> legacy = wanted != null && workload == null && !view.equals(mirror)
                ? LegacyObjects.find(kubernetes, model.name(), request)
                : List.of();
        var sighting = new Sighting(
                namespace == null ? Presence.MISSING : presence(namespace),
                found(request, slots),
                workload == null ? null : WorkloadReadings.of(workload, pods, mirror),
                units,
                new Claims(kubernetes, mirror, wanted == null ? List.of() : wanted.storage(), workload)
                        .read(request.name(), claims),
                requireNonNull(slots.get(Part.SERVICE))
                        .ours(Service.class)
                        .map(WorkloadReadings::addresses)
                        .orElse(List.of()),
                secret.flatMap(AgentSecret::password).map(Passwords::hash).orElse(null),
                controller != null
                        && secret.filter(found -> !AgentSecret.pointsAt(found, controller))
                                .isPresent(),
                wanted != null && secretsMatter
                        ? SecretChecks.faults(kubernetes, model.name(), request.name(), wanted)
                        : List.of(),
                legacy.stream()
                        .map(object -> LegacyObjects.sighting(object, request.name()))
                        .toList());
        return new ApplicationObjects(request, slots, pods, claims, legacy, sighting);
    }

    /** A StatefulSet that someone else manages, with the Service of its name. There is nothing here to act on. */
    public ApplicationObjects observe(Request request) {
        ModelCreated model = request.model().created();
        Namespace namespace = model == null
                        || request.application().specification() == null
                        || request.model().destroying()
                ? null
                : kubernetes.namespace(model.name(), request.modelUuid()).orElse(null);
        if (namespace == null) {
            return homeless(request, Map.of());
        }
        var home = new ModelName(namespace.getMetadata().getName());
        String name = request.name().value();
        StatefulSet workload = kubernetes.get(StatefulSet.class, home, name).orElse(null);
        Map<String, String> selector =
                workload == null ? Map.of() : workload.getSpec().getSelector().getMatchLabels();
        List<Pod> pods = workload == null ? List.of() : kubernetes.list(Pod.class, home, selector);
        var sighting = new Sighting(
                presence(namespace),
                found(request, slots(kubernetes, new Manifests(request, home), List.of(Part.CLUSTER_ROLE_BINDING))),
                workload == null ? null : WorkloadReadings.of(workload, pods, mirror),
                UnitReadings.pods(request.name(), pods, workload),
                new Claims(kubernetes, mirror, List.of(), workload)
                        .read(
                                request.name(),
                                workload == null
                                        ? List.of()
                                        : kubernetes.list(PersistentVolumeClaim.class, home, selector)),
                kubernetes
                        .get(Service.class, home, name)
                        .map(WorkloadReadings::addresses)
                        .orElse(List.of()),
                null,
                false,
                List.of(),
                List.of());
        return new ApplicationObjects(request, Map.of(), List.of(), List.of(), List.of(), sighting);
    }

    private Map<Part, Slot> slots(ClusterView view, Manifests manifests, List<Part> parts) {
        var slots = new EnumMap<Part, Slot>(Part.class);
        for (Part part : parts) {
            Class<? extends HasMetadata> kind = Manifests.kind(part);
            String name = Manifests.name(part, manifests.request());
            HasMetadata live = part == Part.CLUSTER_ROLE_BINDING
                    ? view.get(kind, name).orElse(null)
                    : view.get(kind, manifests.namespace(), name).orElse(null);
            slots.put(part, comparisons.slot(manifests, part, live));
        }
        return slots;
    }

    private static ApplicationObjects homeless(Request request, Map<Part, Slot> slots) {
        var sighting = new Sighting(
                Presence.MISSING,
                found(request, slots),
                null,
                List.of(),
                List.of(),
                List.of(),
                null,
                false,
                List.of(),
                List.of());
        return new ApplicationObjects(request, slots, List.of(), List.of(), List.of(), sighting);
    }

    private static Presence presence(Namespace namespace) {
        return namespace.isMarkedForDeletion() ? Presence.TERMINATING : Presence.CURRENT;
    }

    private static List<Sighting.Found> found(Request request, Map<Part, Slot> slots) {
        return slots.entrySet().stream()
                .map(slot -> new Sighting.Found(
                        slot.getKey(),
                        Manifests.kind(slot.getKey()).getSimpleName() + " " + Manifests.name(slot.getKey(), request),
                        slot.getValue().presence()))
                .toList();
    }
}
