package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the sender states about an application, apart from its scale.
 *
 * @param containers The containers of each unit's pod. At least one is required, unless there are {@code objects} or
 *     {@code statusOnly} is true.
 * @param restartToken Any text. Changing it restarts the pods, for example after you have rotated a Secret.
 * @param storage The volumes that each unit gets.
 * @param trust Gives the application rights over the cluster.
 * @param statusOnly Steward only observes and reports a StatefulSet that someone else manages, and never writes to it.
 * @param unitTeardown Makes a departing unit keep its pod for a while. Without it, the pod is deleted at once.
 * @param charmFormat If this is 1, the application waits for an upgrade.
 * @param imagePullSecrets Names of Secrets in the model's namespace.
 * @param podTemplate An overlay for anything else in the pod, in Kubernetes' own format. It cannot set the service
 *     account or Steward's labels, or mount other applications' claims.
 * @param autoscaled Someone else sets the replicas, and {@code scale} is only their first value.
 * @param objects Kubernetes objects as their authors wrote them. Steward keeps them in the model's namespace.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Specification(
        List<Container> containers,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String restartToken,
        List<Storage> storage,
        boolean trust,
        boolean statusOnly,
        @Nullable UnitTeardown unitTeardown,
        @JsonProperty(defaultValue = "2") int charmFormat,
        @Nullable Service service,
        @Nullable Constraints constraints,
        List<String> imagePullSecrets,
        Map<String, Object> podTemplate,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean autoscaled,
        List<KubernetesObject> objects) {
    private static final int CURRENT_CHARM_FORMAT = 2;

    public Specification {
        containers = ImmutableCopy.list(containers);
        storage = ImmutableCopy.list(storage);
        charmFormat = charmFormat == 0 ? CURRENT_CHARM_FORMAT : charmFormat;
        imagePullSecrets = ImmutableCopy.distinct(imagePullSecrets);
        podTemplate = FreeFormJson.copy("podTemplate", podTemplate);
        objects = KubernetesObjectValidator.checkedCopy(objects);

        Require.that(
                statusOnly || !containers.isEmpty() || !objects.isEmpty(),
                "containers",
                "needs at least one container, unless there are objects or statusOnly is true");
        Require.that(
                !statusOnly || objects.isEmpty(), "objects", "cannot stand beside statusOnly, which writes nothing");
        if (containers.isEmpty() && !objects.isEmpty()) {
            requireAbsent("storage", storage.isEmpty());
            requireAbsent("trust", !trust);
            requireAbsent("unitTeardown", unitTeardown == null);
            requireAbsent("service", service == null);
            requireAbsent("constraints", constraints == null);
            requireAbsent("imagePullSecrets", imagePullSecrets.isEmpty());
            requireAbsent("podTemplate", podTemplate.isEmpty());
        }
        Require.atMost("containers", containers, EventLimits.CONTAINERS);
        Require.distinct("containers", "name", containers.stream().map(Container::name));
        requireUsablePorts(containers, service);
        Require.length("restartToken", restartToken, EventLimits.NAME_LENGTH);
        Require.atMost("storage", storage, EventLimits.STORAGE);
        Require.distinct("storage", "name", storage.stream().map(Storage::name));
        Require.range("charmFormat", charmFormat, 1, CURRENT_CHARM_FORMAT);
        imagePullSecrets.forEach(secret -> NameValidationPattern.DNS_NAME.check("imagePullSecrets", secret));
        requireDeclaredMounts(containers, storage);
    }

    /** Returns whether the application has the short form: units, with their Service, account and password. */
    public boolean hasUnits() {
        return !containers.isEmpty();
    }

    /** Returns the Deployments and StatefulSets among the objects. */
    public List<KubernetesObject> scalableObjects() {
        return objects.stream().filter(KubernetesObjectValidator::isScalable).toList();
    }

    /** Returns the object that {@code scale} means: the only Deployment or StatefulSet, where there are no units. */
    public Optional<KubernetesObject> scaledObject() {
        List<KubernetesObject> scalable = scalableObjects();
        return hasUnits() || scalable.size() != 1 ? Optional.empty() : Optional.of(scalable.getFirst());
    }

    private static void requireAbsent(String field, boolean absent) {
        Require.that(absent, field, "applies only to containers, and there are none; state it in the objects instead");
    }

    private static void requireUsablePorts(List<Container> containers, @Nullable Service service) {
        List<Port> ports = containers.stream()
                .flatMap(container -> container.ports().stream())
                .toList();
        Require.distinct("containers", "port", ports.stream().map(port -> port.describe(port.port())));
        Require.distinct("containers", "port name", ports.stream().flatMap(port -> Stream.ofNullable(port.name())));
        // Two of the Service's ports may lead to one container's port, but two containers cannot listen on one.
        Require.distinct(
                "containers",
                "targetPort",
                containers.stream()
                        .flatMap(container -> container.ports().stream()
                                .map(port -> port.describe(port.containerPort()))
                                .distinct()));
        Require.that(
                ports.stream().allMatch(port -> port.nodePort() == null)
                        || (service != null
                                && service.type() != null
                                && !service.type().equals("ClusterIP")),
                "service.type",
                "must be NodePort or LoadBalancer, because a port has a nodePort");
    }

    private static void requireDeclaredMounts(List<Container> containers, List<Storage> storage) {
        Set<String> declared = storage.stream().map(Storage::name).collect(Collectors.toSet());
        for (int i = 0; i < containers.size(); i++) {
            for (String name : containers.get(i).mounts().keySet()) {
                Require.that(
                        declared.contains(name),
                        "containers[" + i + "].mounts",
                        SafeText.quoted(name) + " is not declared in storage");
            }
        }
    }
}
