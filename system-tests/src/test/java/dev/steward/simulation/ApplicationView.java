package dev.steward.simulation;

import static java.util.Comparator.comparing;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.ForeignFields;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.KindScanner;
import dev.steward.provisioner.application.render.DesiredObject;
import dev.steward.provisioner.application.render.Renderer;
import dev.steward.provisioner.application.render.ShortForm;
import dev.steward.provisioner.application.rules.Action;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedClaim;
import dev.steward.provisioner.application.rules.ObservedClaims;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.Stage;
import dev.steward.provisioner.application.rules.SyncState;
import dev.steward.provisioner.kinds.Kinds;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.Ordinals;
import dev.steward.provisioner.kinds.PodSummary;
import dev.steward.provisioner.kinds.WorkloadKind;
import dev.steward.simulation.Thing.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** An application's simulated objects as they were read once: what its rules see of them, and the writes for their actions. */
final class ApplicationView {
    private static final Kinds KINDS = KindScanner.scan();
    private static final Map<String, Kind> SIMULATED = Map.of(
            "ServiceAccount", Kind.SERVICE_ACCOUNT,
            "ClusterRoleBinding", Kind.CLUSTER_ROLE_BINDING,
            "Secret", Kind.SECRET,
            "ConfigMap", Kind.CONFIG_MAP,
            "StatefulSet", Kind.STATEFUL_SET);

    private final DesiredApplication desired;
    private final String home;
    private final SyncState namespace;
    private final Map<ObjectRef, DesiredObject> wanted = new HashMap<>();
    private final Map<ObjectRef, Thing> live = new LinkedHashMap<>();
    private final List<Thing> pods = new ArrayList<>();
    private final List<Thing> claims = new ArrayList<>();
    final ObservedApplication observed;

    /** Pods and claims are taken from {@code listed}, and the other objects are looked up one by one. */
    ApplicationView(
            DesiredApplication desired, Stage stage, Collection<Thing> listed, Function<Thing.Key, Thing> lookup) {
        this.desired = desired;
        if (desired.model().created() == null) {
            home = "";
            namespace = SyncState.MISSING;
            observed = ObservedApplication.withoutNamespace(desired.name(), List.of());
            return;
        }
        home = desired.namespace();
        Thing named = lookup.apply(new Thing.Key(Kind.NAMESPACE, "", home));
        SyncState found = state(named, desired.modelUuid());
        namespace = found == SyncState.FOREIGN ? SyncState.MISSING : found;
        boolean inside = namespace != SyncState.MISSING
                || (found == SyncState.FOREIGN && desired.model().destroying() && named.model != null);
        if (inside && !stage.isRemoval()) {
            new Renderer(KINDS)
                    .render(desired, "password", Map.of())
                    .forEach(object -> wanted.put(object.manifest().ref(), object));
        }
        var identities = new ArrayList<>(ShortForm.identities(desired));
        identities.add(
                identities.size() - 1,
                ResourceType.CONFIG_MAP.named(desired.name().value()));
        for (KubernetesObject identity : identities) {
            Kind kind = SIMULATED.get(identity.kind());
            if (kind == Kind.CLUSTER_ROLE_BINDING || (kind != null && inside)) {
                live.put(identity.ref(), lookup.apply(blank(identity.ref()).key));
            }
        }
        listed.stream()
                .filter(thing -> inside
                        && desired.modelUuid().equals(thing.model)
                        && desired.name().equals(thing.application))
                .filter(thing -> thing.is(Kind.POD) || thing.is(Kind.CLAIM))
                .sorted(comparing(thing -> thing.key.name()))
                .forEach(thing -> (thing.is(Kind.POD) ? pods : claims).add(thing));
        observed = observe();
    }

    static SyncState state(Thing thing, ModelUuid model) {
        return thing == null
                ? SyncState.MISSING
                : !model.equals(thing.model)
                        ? SyncState.FOREIGN
                        : thing.terminating ? SyncState.TERMINATING : SyncState.IN_SYNC;
    }

    /** Returns the objects that are not pods or claims, as they were read. */
    Stream<Thing> objects() {
        return live.values().stream().filter(Objects::nonNull);
    }

    /** Returns the claims that, as they were read, someone has deleted while a running pod holds them. */
    List<Thing> heldClaims() {
        return claims.stream()
                .filter(claim -> claim.terminating
                        && pods.stream().anyMatch(pod -> pod.ordinal == claim.ordinal && pod.ready && !pod.terminating))
                .toList();
    }

    Write writeFor(Action action) {
        ModelUuid by = desired.modelUuid();
        Thing read = live.get(action.object());
        return switch (action) {
            case Action.Put(ObjectRef ref)
            when read == null ->
                Write.create(by, blank(ref).changed(it -> {
                    specify(it, ref);
                    it.replicas = WorkloadKind.replicas(it.manifest);
                    it.controller = desired.model().controller();
                }));
            case Action.Put(ObjectRef ref) -> Write.update(by, read, it -> specify(it, ref));
            case Action.Delete _ -> Write.delete(by, read);
            case Action.Scale(var _, int replicas) ->
                Write.update(by, read, it -> {
                    it.replicas = replicas;
                    it.scaledBy = null;
                    it.ready = false;
                });
            case Action.Reclaim(var _, List<ForeignFields.Addition> fields) ->
                Write.update(by, read, it -> {
                    it.theirVariables = new HashSet<>(read.theirVariables);
                    fields.forEach(field ->
                            field.field().value().each("name").forEach(name -> it.theirVariables.remove(name.value())));
                    it.reclaimed = true;
                });
            case Action.RestartPods(var _, String mark) ->
                Write.update(by, read, it -> it.template = read.template.withPasswordMark(mark));
            case Action.Repoint(var _, Controller controller) ->
                new Write(by, read, read.changed(it -> it.controller = controller), true);
            case Action.DeletePod(ObjectRef ref) -> Write.delete(by, named(pods, Ordinals.of(ref.name())));
            case Action.DeleteClaim(ObjectRef ref) -> Write.delete(by, named(claims, Ordinals.of(ref.name())));
            default -> throw new AssertionError("Nothing in the simulation calls for " + action);
        };
    }

    private ObservedApplication observe() {
        List<ObservedPod> units = pods.stream().map(this::pod).toList();
        var objects = new ArrayList<ObservedObject>();
        live.forEach((ref, thing) -> {
            DesiredObject object = wanted.get(ref);
            if (thing != null || object != null) {
                KubernetesObject json = thing == null ? null : json(thing);
                objects.add(new ObservedObject(
                        KINDS.of(ResourceType.of(json == null ? object.manifest() : json)),
                        object,
                        json,
                        stateOf(thing, object),
                        ResourceType.STATEFUL_SET.describes(ref) ? units : List.of(),
                        thing != null && thing.podRefused ? "exceeded quota" : null));
            }
        });
        return new ObservedApplication(
                desired.name(),
                namespace,
                objects,
                units,
                new ObservedClaims(claims.stream().map(this::claim).toList()),
                objects()
                        .filter(thing ->
                                thing.is(Kind.SECRET) && desired.modelUuid().equals(thing.model))
                        .map(secret -> "hash-" + secret.uid)
                        .findFirst()
                        .orElse(null),
                Map.of(),
                List.of(),
                List.of());
    }

    private SyncState stateOf(Thing thing, DesiredObject object) {
        SyncState state = state(thing, desired.modelUuid());
        boolean differs = state == SyncState.IN_SYNC
                && (object == null || (thing.is(Kind.STATEFUL_SET) && !isAsSpecified(thing)));
        return differs ? SyncState.OUT_OF_SYNC : state;
    }

    private boolean isAsSpecified(Thing set) {
        return set.specification.equals(desired.specification())
                && set.template.fulfils(set.specification)
                && !set.reclaimed;
    }

    /** Returns the entries of {@code managedFields} that others have. */
    private static List<Map<String, Object>> foreignEntries(Thing set) {
        var entries = new ArrayList<Map<String, Object>>();
        Map<String, Object> edits = set.template.fieldSetOfEdits(set.specification, set.theirVariables);
        if (!edits.isEmpty()) {
            entries.add(Map.of("manager", Meddler.PERSON, "fieldsV1", edits));
        }
        if (set.scaledBy != null) {
            entries.add(Map.of("manager", set.scaledBy, "fieldsV1", Map.of("f:spec", Map.of("f:replicas", Map.of()))));
        }
        return entries;
    }

    private static KubernetesObject json(Thing thing) {
        KubernetesObject object = withIdentity(thing.manifest, thing);
        return switch (thing.key.kind()) {
            case SECRET ->
                object.with(thing.controller == null ? Map.of() : AgentSecret.controllerData(thing.controller), "data");
            case STATEFUL_SET ->
                thing.template
                        .writtenInto(object)
                        .with(foreignEntries(thing), "metadata", "managedFields")
                        .with(thing.replicas, "spec", "replicas")
                        .with(
                                Map.of(
                                        "observedGeneration",
                                        thing.generation - (thing.ready ? 0 : 1),
                                        "updateRevision",
                                        thing.template.revision(),
                                        "replicas",
                                        thing.podCounts.present(),
                                        "updatedReplicas",
                                        thing.podCounts.updated(),
                                        "readyReplicas",
                                        thing.podCounts.ready(),
                                        "availableReplicas",
                                        thing.podCounts.ready()),
                                "status");
            default -> object;
        };
    }

    private ObservedPod pod(Thing pod) {
        return new ObservedPod(PodSummary.of(withIdentity(ResourceType.POD.named(pod.key.name()), pod)
                .with(pod.ready ? "192.0.2.1" : null, "status", "podIP")
                .with(pod.template.revision(), "metadata", "labels", "controller-revision-hash")
                .with(
                        pod.specification.storage().isEmpty()
                                ? null
                                : Map.of("persistentVolumeClaim", Map.of("claimName", claimName(pod))),
                        "spec",
                        "volumes")
                .with(List.of(Map.of("type", "Ready", "status", pod.ready)), "status", "conditions")));
    }

    private ObservedClaim claim(Thing claim) {
        return new ObservedClaim(
                withIdentity(ResourceType.CLAIM.named(claimName(claim)), claim)
                        .with(List.of("ReadWriteOnce"), "spec", "accessModes")
                        .with(claim.ready ? "volume-" + claim.uid : null, "spec", "volumeName")
                        .with("1Gi", "spec", "resources", "requests", "storage")
                        .with(
                                Map.of(
                                        "phase",
                                        claim.ready ? "Bound" : "Pending",
                                        "capacity",
                                        Map.of("storage", "1Gi")),
                                "status"),
                false,
                "");
    }

    private String claimName(Thing unit) {
        return Names.claimTemplate(desired.name(), "data") + "-" + unit.key.name();
    }

    private static KubernetesObject withIdentity(KubernetesObject object, Thing thing) {
        return object.withAll(
                        Map.of(
                                "uid",
                                "uid-" + thing.uid,
                                "generation",
                                thing.generation,
                                "resourceVersion",
                                "" + thing.resourceVersion),
                        "metadata")
                .with(thing.terminating ? "now" : null, "metadata", "deletionTimestamp");
    }

    private void specify(Thing thing, ObjectRef ref) {
        thing.of(desired.modelUuid(), desired.name(), desired.events().desired().version());
        thing.specification = desired.specification();
        thing.manifest = wanted.get(ref).manifest();
        thing.template = Template.of(thing.specification)
                .withVariables(thing.theirVariables)
                .withPasswordMark(thing.template == null ? null : thing.template.passwordMark());
        thing.reclaimed = false;
        thing.ready = false;
    }

    private static Thing named(List<Thing> units, int ordinal) {
        return units.stream()
                .filter(thing -> thing.ordinal == ordinal)
                .findAny()
                .orElseThrow();
    }

    private Thing blank(ObjectRef ref) {
        Kind kind = SIMULATED.get(ref.kind());
        return kind == Kind.CLUSTER_ROLE_BINDING
                ? new Thing(kind, "", desired.modelUuid() + "-" + desired.name())
                : new Thing(kind, home, desired.name().value());
    }
}
