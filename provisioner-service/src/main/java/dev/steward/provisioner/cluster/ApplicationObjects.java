package dev.steward.provisioner.cluster;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.Specification;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Writer;
import dev.steward.provisioner.model.Action;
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
import io.fabric8.kubernetes.api.model.apps.StatefulSetStatus;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** An application's objects, as they were read once. Actions apply to exactly those versions. */
public final class ApplicationObjects {
    private final Kubernetes kubernetes;
    private final Request request;
    private final Map<String, String> labels;
    private final Presence namespace;
    private final Map<Part, Slot> slots;
    private final List<Pod> pods;
    private final List<PersistentVolumeClaim> claims;

    private ApplicationObjects(
            Kubernetes kubernetes,
            Request request,
            Presence namespace,
            Map<Part, Slot> slots,
            List<Pod> pods,
            List<PersistentVolumeClaim> claims) {
        this.kubernetes = kubernetes;
        this.request = request;
        this.labels = Labels.of(request.modelUuid(), request.name());
        this.namespace = namespace;
        this.slots = slots;
        this.pods = pods;
        this.claims = claims;
    }

    /** Nothing unless the model has a namespace of its own. */
    public static Optional<ApplicationObjects> read(Kubernetes kubernetes, Request request) {
        return Optional.ofNullable(request.model().created())
                .flatMap(model -> kubernetes.namespace(model.name(), request.modelUuid()))
                .map(namespace -> readIn(namespace, kubernetes, request));
    }

    private static ApplicationObjects readIn(Namespace namespace, Kubernetes kubernetes, Request request) {
        var home = new ModelName(namespace.getMetadata().getName());
        Map<String, String> labels = Labels.of(request.modelUuid(), request.name());
        Optional<Manifests> manifests = Optional.ofNullable(
                        request.application().specification())
                .map(specification -> new Manifests(request, home, specification));
        var slots = new EnumMap<Part, Slot>(Part.class);
        for (Part part : Part.values()) {
            HasMetadata live = kubernetes
                    .get(Manifests.kind(part), home, Manifests.name(part, request.name()))
                    .orElse(null);
            slots.put(
                    part,
                    Slot.of(
                            kubernetes,
                            labels,
                            manifests.map(all -> all.of(part, live)).orElse(null),
                            live));
        }
        return new ApplicationObjects(
                kubernetes,
                request,
                namespace.isMarkedForDeletion() ? Presence.TERMINATING : Presence.CURRENT,
                slots,
                kubernetes.list(Pod.class, home, labels),
                kubernetes.list(PersistentVolumeClaim.class, home, labels));
    }

    public Sighting sighting() {
        Optional<StatefulSet> workload = slot(Part.STATEFUL_SET).ours(StatefulSet.class);
        Optional<Secret> secret = slot(Part.SECRET).ours(Secret.class);
        Controller controller = request.model().controller();
        return new Sighting(
                namespace,
                slots.keySet().stream().map(this::found).toList(),
                workload.map(this::workload).orElse(null),
                UnitReadings.pods(
                        request.name(),
                        pods,
                        workload.map(StatefulSet::getStatus).map(StatefulSetStatus::getUpdateRevision)),
                UnitReadings.claims(request.name(), claims),
                slot(Part.SERVICE)
                        .ours(Service.class)
                        .map(ApplicationObjects::addresses)
                        .orElse(List.of()),
                secret.flatMap(AgentSecret::password).map(Passwords::hash).orElse(null),
                controller != null
                        && secret.filter(found -> !AgentSecret.pointsAt(found, controller))
                                .isPresent());
    }

    /** Stops at the first that fails. */
    public void carryOut(List<Action> actions, Runnable guard) {
        Writer writer = kubernetes.writer(labels, guard);
        for (Action action : actions) {
            switch (action) {
                case Action.Put(Part part) -> slot(part).put(writer);
                case Action.Delete(Part part) -> writer.delete(live(part));
                case Action.Scale(int replicas) ->
                    writer.edit(live(Part.STATEFUL_SET), "spec", Manifests.scale(replicas));
                case Action.Repoint(Controller controller) ->
                    writer.edit(live(Part.SECRET), "data", AgentSecret.controllerData(controller));
                case Action.DeletePod(String name) -> writer.delete(Names.among(pods, name));
                case Action.DeleteClaim(String name) -> writer.delete(Names.among(claims, name));
            }
        }
    }

    private Sighting.Found found(Part part) {
        String title = Manifests.kind(part).getSimpleName() + " " + Manifests.name(part, request.name());
        return new Sighting.Found(part, title, slot(part).presence());
    }

    private Sighting.Workload workload(StatefulSet live) {
        Specification specification = request.application().specification();
        return new Sighting.Workload(
                live.getSpec().getReplicas(),
                live.getMetadata().getGeneration().equals(live.getStatus().getObservedGeneration()),
                specification == null
                        ? null
                        : ClaimTemplates.firstChanged(specification.storage(), live)
                                .orElse(null));
    }

    private static List<String> addresses(Service service) {
        Stream<String> outside = Stream.ofNullable(service.getStatus().getLoadBalancer())
                .flatMap(balancer -> balancer.getIngress().stream())
                .flatMap(ingress ->
                        Stream.of(ingress.getHostname(), ingress.getIp()).filter(Objects::nonNull));
        return Stream.concat(outside, service.getSpec().getClusterIPs().stream())
                .toList();
    }

    private Slot slot(Part part) {
        return requireNonNull(slots.get(part));
    }

    private HasMetadata live(Part part) {
        return requireNonNull(slot(part).live());
    }
}
