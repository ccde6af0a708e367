package dev.steward.provisioner.application.rules;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.KindHandlerClasspathScanner;
import dev.steward.provisioner.application.render.DesiredObject;
import dev.steward.provisioner.application.render.ManifestRenderer;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.kinds.SecretOrConfigMapReference;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An application that starts out deployed and active, for a test to change. The real renderer makes its objects. */
final class ApplicationFixture {
    static final KindHandlerRegistry KINDS = KindHandlerClasspathScanner.scan();
    static final ObjectRef STATEFUL_SET = ResourceType.STATEFUL_SET.ref("db");
    static final ObjectRef SERVICE = ResourceType.SERVICE.ref("db");
    static final ObjectRef ACCOUNT = ResourceType.SERVICE_ACCOUNT.ref("db");
    static final ObjectRef ROLE_BINDING = ResourceType.ROLE_BINDING.ref("db");
    static final ObjectRef SECRET = ResourceType.SECRET.ref("db-application-config");
    static final ObjectRef TRUST = ResourceType.CLUSTER_ROLE_BINDING.ref(ResourceNames.clusterScoped(
            SampleApplicationEvents.MODEL, new ModelName("shop"), SampleApplicationEvents.DB));
    static final String DISK = "\"storage\": [{\"name\": \"data\", \"size\": \"1Gi\"}]";

    DesiredModel model = SampleApplicationEvents.ALIVE;
    OperatorPolicy policy = policy(List.of("shop"), List.of());
    LatestApplicationEvents events;
    ApplicationProgress progress = ApplicationProgress.NONE.deployed(1);
    ApplicationStatus lastReport;
    ApplicationHistory history = ApplicationHistory.NONE;
    Instant now = Instant.EPOCH;

    ObjectSyncState namespace = ObjectSyncState.IN_SYNC;
    final Map<ObjectRef, KubernetesObject> live = new LinkedHashMap<>();
    final Map<Integer, ObservedPod> pods = new TreeMap<>();
    final Map<ObjectRef, List<ObservedPod>> statedPods = new HashMap<>();
    final Map<ObjectRef, List<ObservedObject>> dependents = new HashMap<>();
    final List<ObservedClaim> claims = new ArrayList<>();
    final Map<ObjectRef, List<SecretOrConfigMapReference>> missing = new HashMap<>();
    final List<Condition> obstacles = new ArrayList<>();
    final List<KubernetesObject> legacy = new ArrayList<>();
    boolean acknowledged = true;
    String refusal;
    String awaitedGuardRails;
    String suspendedFor;

    /** Stands for the password's hash, and is part of the UIDs of new objects. */
    String deployment = "first";

    ApplicationFixture(int units) {
        this(units, "\"trust\": false");
    }

    /** The specification has one container, and these further fields. */
    ApplicationFixture(int units, String fields) {
        this(SampleApplicationEvents.desired(1, units, fields));
        IntStream.range(0, units).forEach(ordinal -> pod(ordinal, true, Unit.Status.RUNNING));
    }

    ApplicationFixture(ApplicationDesired first) {
        events = SampleApplicationEvents.after(first);
        applied();
    }

    static OperatorPolicy policy(List<String> trusted, List<String> privileged) {
        Set<String> kinds = Stream.of(
                        "Deployment StatefulSet Job CronJob Service Ingress ConfigMap Secret ServiceAccount PersistentVolumeClaim HorizontalPodAutoscaler Widget"
                                .split(" "))
                .map(KINDS::qualify)
                .collect(toSet());
        return new OperatorPolicy(trusted, privileged, "cluster-admin", kinds);
    }

    static ApplicationPlan write(ApplicationWriteAction... actions) {
        return new ApplicationPlan.Write(List.of(actions), false);
    }

    static ObjectRef claimRef(int ordinal) {
        return ResourceType.CLAIM.ref(
                ResourceNames.claimTemplate(SampleApplicationEvents.DB, "data") + "-db-" + ordinal);
    }

    static ObjectRef podRef(int ordinal) {
        return ResourceType.POD.ref("db-" + ordinal);
    }

    static ObservedPod pod(String name, Unit.Status status, String message) {
        return new ObservedPod(ResourceType.POD
                .named(name)
                .with(Map.of("status", status.name(), "message", message, "address", "192.0.2.1"), "summary")
                .with(status == Unit.Status.TERMINATED ? "now" : null, "metadata", "deletionTimestamp"));
    }

    ApplicationFixture send(ApplicationEvent... sent) {
        for (ApplicationEvent event : sent) {
            events = events.with(event);
        }
        return this;
    }

    ApplicationFixture modelIs(ModelRunState state) {
        model = model.with(
                new ModelStateChanged(
                        SampleApplicationEvents.MODEL, model.runState().stateVersion() + 1, state),
                true);
        return this;
    }

    /** Sends the next specification, with one container and these fields. */
    ApplicationFixture want(String fields) {
        return send(SampleApplicationEvents.desired(events.version() + 1, null, fields));
    }

    /** Puts every desired object into the cluster, as a rollout would. */
    ApplicationFixture applied() {
        for (ObservedObject object : observed().objects()) {
            if (object.needsWrite()) {
                KubernetesObject stamped = object.kind().matcher().stamped(object.manifest());
                KubernetesObject manifest =
                        object.live() == null || object.needsReplacement() ? stamped : object.asUpdate(stamped);
                live.put(
                        object.ref(),
                        manifest.withAll(Map.of("uid", deployment + "-" + object.ref(), "generation", 1), "metadata")
                                .with(
                                        object.live() == null || object.needsReplacement()
                                                ? null
                                                : object.live().at("status").value(),
                                        "status"));
            }
        }
        return this;
    }

    ApplicationFixture edit(ObjectRef object, Object value, String... path) {
        live.put(object, live.get(object).with(value, path));
        return this;
    }

    ApplicationFixture replicas(int replicas) {
        return edit(STATEFUL_SET, replicas, "spec", "replicas");
    }

    ApplicationFixture outdated(ObjectRef object) {
        return edit(object, null, "metadata", "annotations", "steward/manifest-digest");
    }

    ApplicationFixture deleted(ObjectRef object) {
        live.remove(object);
        return this;
    }

    ApplicationFixture foreign(ObjectRef object) {
        KubernetesObject known = live.getOrDefault(
                object, KINDS.withClass(object.kind()).orElseThrow().type().named(object.name()));
        live.put(object, known.without("metadata", "labels"));
        return this;
    }

    ApplicationFixture pod(int ordinal, boolean upToDate, Unit.Status status) {
        return pod(ordinal, "uid-" + ordinal, upToDate, status, "");
    }

    ApplicationFixture pod(int ordinal, String uid, boolean upToDate, Unit.Status status, String message) {
        pods.put(
                ordinal,
                new ObservedPod(pod("db-" + ordinal, status, message)
                        .summary()
                        .with(uid, "metadata", "uid")
                        .with(upToDate ? "new" : "old", "metadata", "labels", "controller-revision-hash")
                        .with(List.of(claimRef(ordinal).name()), "summary", "claims")));
        return this;
    }

    /** Adds a bound claim of 1Gi, which a StatefulSet may own. */
    ApplicationFixture claim(int ordinal, boolean owned) {
        return claim(
                claimRef(ordinal).name(),
                "1Gi",
                "1Gi",
                true,
                claim -> claim.with(
                        owned ? List.of(Map.of("kind", "StatefulSet")) : null, "metadata", "ownerReferences"));
    }

    /** A claim without capacity is not bound. */
    ApplicationFixture claim(
            String name,
            String requested,
            String capacity,
            boolean expandable,
            UnaryOperator<KubernetesObject> change) {
        claims.add(new ObservedClaim(
                change.apply(ResourceType.CLAIM
                        .named(name)
                        .withAll(Map.of("uid", deployment + "-" + name, "resourceVersion", "1"), "metadata")
                        .with(List.of("ReadWriteOnce"), "spec", "accessModes")
                        .with(capacity == null ? null : "pv-" + deployment, "spec", "volumeName")
                        .with(requested, "spec", "resources", "requests", "storage")
                        .with(capacity == null ? "Pending" : "Bound", "status", "phase")
                        .with(capacity, "status", "capacity", "storage")),
                expandable,
                ""));
        return this;
    }

    ApplicationFixture emptied() {
        live.clear();
        pods.clear();
        return this;
    }

    ApplicationFixture at(ApplicationStage stage) {
        progress = stage == ApplicationStage.ABSENT ? ApplicationProgress.NONE : progress.beginning(stage, observed());
        return this;
    }

    DesiredApplication desired() {
        return new DesiredApplication(
                SampleApplicationEvents.MODEL,
                SampleApplicationEvents.DB,
                model,
                NamespaceStatus.PENDING,
                events,
                policy);
    }

    ObservedApplication observed() {
        return observed(desired());
    }

    ObservedApplication observed(DesiredApplication desired) {
        var wanted = new LinkedHashMap<ObjectRef, DesiredObject>();
        if (!progress.stage().isRemoval() && model.created() != null) {
            new ManifestRenderer(KINDS)
                    .render(desired, "password", desired.modelUuid(), progress.jobs())
                    .forEach(object -> wanted.putIfAbsent(object.manifest().ref(), object));
        }
        List<ObservedObject> objects = Stream.concat(
                        wanted.keySet().stream(),
                        live.keySet().stream().filter(ref -> !ResourceType.CLAIM.describes(ref)))
                .distinct()
                .filter(ref -> namespace != ObjectSyncState.MISSING || ref.equals(TRUST))
                .map(ref -> observe(desired, ref, wanted.get(ref)))
                .sorted(comparing(object -> object.kind().order()))
                .toList();
        String password = Optional.ofNullable(live.get(SECRET))
                .filter(desired.owner()::owns)
                .map(_ -> deployment)
                .orElse(null);
        return new ObservedApplication(
                desired.name(),
                namespace,
                objects,
                List.copyOf(pods.values()),
                new ObservedClaims(claims),
                password,
                missing,
                obstacles,
                legacy,
                ObservedAdoption.NONE,
                awaitedGuardRails);
    }

    ApplicationPlan plan() {
        return ApplicationPlanner.plan(desired(), state(), observed(), now);
    }

    /** Stores each step, as JSON, until something else is planned. */
    ApplicationPlan next() {
        for (int step = 0; step < 5; step++) {
            ApplicationPlan plan = plan();
            if (!(plan instanceof ApplicationPlan.Store(ApplicationProgress next))) {
                return plan;
            }
            store(state().with(next));
        }
        throw new AssertionError("It stores without end: " + progress);
    }

    List<ApplicationWriteAction> actions() {
        return ((ApplicationPlan.Write) next()).actions();
    }

    /** Fails if there is still something to write. */
    Condition condition() {
        ApplicationPlan plan = next();
        assertThat(plan).isInstanceOf(ApplicationPlan.Report.class);
        return ((ApplicationPlan.Report) plan).condition();
    }

    ApplicationState state() {
        return new ApplicationState(progress, lastReport, List.of(), history, null, suspendedFor);
    }

    ApplicationStatus report() {
        Condition condition = condition();
        store(state().reporting(condition, desired(), observed(), now));
        return lastReport;
    }

    List<String> warnings() {
        return report().warnings().stream().map(Warning::reason).toList();
    }

    /** Notes the planned writes as made, and returns them. The test changes the objects. */
    List<ApplicationWriteAction> written() {
        var plan = (ApplicationPlan.Write) next();
        store(state().after(plan, desired(), observed(), now));
        return plan.actions();
    }

    private void store(ApplicationState state) {
        ApplicationState stored = Json.read(Json.write(state), ApplicationState.class);
        assertThat(stored).isEqualTo(state);
        progress = stored.progress();
        lastReport = stored.report();
        history = stored.history();
        suspendedFor = stored.suspendedFor();
    }

    private ObservedObject observe(DesiredApplication desired, ObjectRef ref, DesiredObject wanted) {
        KubernetesObject found = live.get(ref);
        boolean isUnits = found != null && ref.equals(STATEFUL_SET) && !ResourceOwnershipMarkers.isStated(found);
        KindHandler kind = KINDS.of(ResourceType.of(found == null ? wanted.manifest() : found));
        return ObservedObject.compare(desired.owner(), kind, wanted, isUnits ? withUnitStatus(found) : found)
                .withPods(isUnits ? List.copyOf(pods.values()) : statedPods.getOrDefault(ref, List.of()), refusal)
                .withDependents(dependents.getOrDefault(ref, List.of()));
    }

    private KubernetesObject withUnitStatus(KubernetesObject statefulSet) {
        return statefulSet.with(
                Stream.concat(
                                Map.<String, Object>of(
                                        "observedGeneration", acknowledged ? 1 : 0,
                                        "updateRevision", "new",
                                        "replicas", pods.size(),
                                        "updatedReplicas", pods.size(),
                                        "readyReplicas", pods.size())
                                        .entrySet()
                                        .stream(),
                                statefulSet.at("status").fields().entrySet().stream())
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (_, stated) -> stated)),
                "status");
    }
}
