package dev.steward.provisioner.model;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.cache.InformerCacheIndex;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.GuardRailSettings;
import dev.steward.provisioner.model.rules.NamespacePlanner;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.runtime.work.ReconcileOutcome;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Runs one model's reconcile loop over a cluster in memory, whose cache is never behind. */
final class InMemoryModelFixture {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final ObjectRef NAMESPACE = ResourceType.NAMESPACE.ref("shop");

    final Map<List<?>, KubernetesObject> objects = new LinkedHashMap<>();

    /** Each call to the API server, such as {@code create Secret db}. */
    final List<String> calls = new ArrayList<>();

    GuardRailSettings settings = new GuardRailSettings(ModelNetwork.ISOLATED, "vault");
    final Set<ModelUuid> living = new HashSet<>(Set.of(MODEL));
    DesiredModel desired = DesiredModel.UNKNOWN;
    NamespaceStatus stored = NamespaceStatus.PENDING;
    Instant now = Instant.EPOCH;

    private final Random random = new Random(1);
    private long version;

    void create(String guardRails) {
        GuardRails parsed = Json.read(guardRails, GuardRails.class);
        receive(new ModelCreated(MODEL, ++version, new ModelName("shop"), false, null, null, null, parsed));
    }

    void changeState(ModelRunState state) {
        receive(new ModelStateChanged(MODEL, ++version, state));
    }

    void receive(Message message) {
        desired = desired.with(message, true);
    }

    /** Makes one run, and returns its result without committing it. */
    NamespaceReconcileLoop.Result run() {
        var policy = new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of());
        try {
            return new NamespaceReconcileLoop(
                            desired,
                            new NamespacePlanner(MODEL, policy, living::contains),
                            settings,
                            port(ClusterApi.class),
                            port(ClusterCache.class),
                            new GuardRailWriteExecutor(port(ClusterWriter.class), port(ClusterApi.class), random),
                            Clock.fixed(now, ZoneOffset.UTC))
                    .run(stored, false);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Commits runs until one asks for no other at once, and returns what is then published. */
    ModelWorkloads.GuardRailStatus settle() {
        calls.clear();
        NamespaceReconcileLoop.Result result;
        do {
            result = run();
            stored = Json.read(Json.write(result.status()), NamespaceStatus.class);
        } while (result.next().next().equals(new ReconcileOutcome.Again(Duration.ZERO)));
        return stored.statement(MODEL, desired, List.of(), List.of()).guardRails();
    }

    /** Settles, and again once a problem would have lasted. */
    ModelWorkloads.GuardRailStatus settleAfterGrace() {
        settle();
        now = now.plusSeconds(5);
        return settle();
    }

    Optional<String> awaited() {
        return stored.awaitedGuardRails(desired, objects.get(List.of("", NAMESPACE)));
    }

    KubernetesObject get(ObjectRef object) {
        return objects.get(List.of("shop", object));
    }

    void delete(ObjectRef object) {
        objects.remove(List.of("shop", object));
    }

    KubernetesObject put(KubernetesObject object) {
        objects.put(List.of(object.namespace(), object.ref()), object);
        return object;
    }

    private <T> T port(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, arguments) -> type == ClusterWriter.class
                        ? write(
                                method.getName(),
                                arguments[arguments.length - 1] instanceof ObjectAdoption adoption
                                        ? adoption.labelled()
                                        : (KubernetesObject) arguments[0],
                                arguments)
                        : read(method.getName(), arguments)));
    }

    private Object read(String method, Object[] arguments) {
        return switch (method) {
            case "isCurrent", "awaitCurrent" -> true;
            case "indexed" ->
                objects.values().stream()
                        .filter(object -> InformerCacheIndex.keysOf(object).contains((String) arguments[0]))
                        .toList();
            default -> {
                if (arguments[0] instanceof ResourceType type) {
                    ObjectRef object = type.ref((String) arguments[2]);
                    calls.add("get " + object);
                    yield Optional.ofNullable(objects.get(List.of(arguments[1], object)));
                }
                yield Optional.ofNullable(objects.get(List.of(arguments)));
            }
        };
    }

    private KubernetesObject write(String method, KubernetesObject object, Object[] arguments) {
        calls.add(method + " " + object);
        return switch (method) {
            case "create" ->
                put((arguments.length == 1 ? object : ((ResourceMatcher) arguments[1]).stamped(object))
                        .with("uid-" + random.nextInt(), "metadata", "uid"));
            case "apply" ->
                put(((ResourceMatcher) arguments[2])
                        .stamped(object)
                        .with(((KubernetesObject) arguments[1]).uid(), "metadata", "uid")
                        // An apply keeps what others have set.
                        .with(
                                ((KubernetesObject) arguments[1])
                                        .annotation(AdoptionConsent.ANNOTATION)
                                        .orElse(null),
                                "metadata",
                                "annotations",
                                AdoptionConsent.ANNOTATION));
            case "patch" -> {
                var patch = new JsonView(arguments[1]);
                yield put(object.withAll(patch.at("data").fields(), "data")
                        .withAll(patch.at("metadata", "annotations").fields(), "metadata", "annotations"));
            }
            case "adopt" -> put(object);
            case "delete" -> objects.remove(List.of(object.namespace(), object.ref()));
            default -> throw new UnsupportedOperationException(method);
        };
    }
}
