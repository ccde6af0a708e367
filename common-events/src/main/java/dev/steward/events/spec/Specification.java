package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.events.check.Copy;
import dev.steward.events.check.Require;
import dev.steward.events.check.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that the sender states about an application, apart from its scale.
 *
 * @param containers The containers of each unit's pod. At least one, unless {@code statusOnly}.
 * @param restartToken Any text. Changing it rolls the pods, as after rotating a Secret.
 * @param storage The volumes that each unit gets.
 * @param trust Gives the application rights over the cluster.
 * @param statusOnly Observe and report a StatefulSet that someone else manages, and never write.
 * @param unitTeardown Makes a departing unit keep its pod for a while. Absent: it goes at once.
 * @param charmFormat With 1, the application waits for an upgrade.
 * @param imagePullSecrets Names of Secrets in the model's namespace.
 * @param podTemplate An overlay for anything else in the pod, in Kubernetes' own shape. It cannot set the service
 *     account, Steward's labels or others' claims.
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
        Map<String, Object> podTemplate) {
    private static final int CURRENT_CHARM_FORMAT = 2;

    public Specification {
        containers = Copy.list(containers);
        storage = Copy.list(storage);
        charmFormat = charmFormat == 0 ? CURRENT_CHARM_FORMAT : charmFormat;
        imagePullSecrets = Copy.distinct(imagePullSecrets);
        podTemplate = FreeForm.copy("podTemplate", podTemplate);

        Require.that(
                statusOnly || !containers.isEmpty(),
                "containers",
                "needs at least one container, unless statusOnly is true");
        Require.atMost("containers", containers, Limits.CONTAINERS);
        Require.distinct("containers", "name", containers.stream().map(Container::name));
        Require.distinct("containers", "port", containers.stream().flatMap(container -> container.ports().stream()));
        Require.length("restartToken", restartToken, Limits.NAME_LENGTH);
        Require.atMost("storage", storage, Limits.STORAGE);
        Require.distinct("storage", "name", storage.stream().map(Storage::name));
        Require.range("charmFormat", charmFormat, 1, CURRENT_CHARM_FORMAT);
        imagePullSecrets.forEach(secret -> Syntax.DNS_NAME.check("imagePullSecrets", secret));
        requireDeclaredMounts(containers, storage);
    }

    private static void requireDeclaredMounts(List<Container> containers, List<Storage> storage) {
        Set<String> declared = storage.stream().map(Storage::name).collect(Collectors.toSet());
        for (int i = 0; i < containers.size(); i++) {
            for (String name : containers.get(i).mounts().keySet()) {
                Require.that(
                        declared.contains(name),
                        "containers[" + i + "].mounts",
                        Text.quoted(name) + " is not declared in storage");
            }
        }
    }
}
