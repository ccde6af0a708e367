package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.List;
import java.util.Map;

/**
 * One container of a unit's pod.
 *
 * @param name A DNS label, unique in the application.
 * @param image The image, such as {@code postgres:17}.
 * @param command Replaces the image's entry point.
 * @param args Replaces the image's arguments.
 * @param env Environment variables, in the order given. They are not secret.
 * @param envFromSecrets Variables whose values come from Secrets in the model's namespace.
 * @param ports The ports that the Service exposes. Each pair of number and protocol is unique in the application.
 * @param mounts Maps the name of a declared storage to the absolute path at which it is mounted.
 * @param resources Requests and limits, in Kubernetes' own format.
 * @param livenessProbe A liveness probe in Kubernetes' own format.
 * @param readinessProbe A readiness probe in Kubernetes' own format.
 * @param startupProbe A startup probe in Kubernetes' own format.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Container(
        String name,
        String image,
        List<String> command,
        List<String> args,
        // Kubernetes expands $(NAME) only from earlier variables, so this is the one map whose order has meaning.
        @JsonFormat(without = JsonFormat.Feature.WRITE_SORTED_MAP_ENTRIES)
        Map<String, String> env,

        Map<String, SecretKey> envFromSecrets,
        List<Port> ports,
        Map<String, String> mounts,
        Map<String, Object> resources,
        Map<String, Object> livenessProbe,
        Map<String, Object> readinessProbe,
        Map<String, Object> startupProbe) {
    public Container {
        command = ImmutableCopy.list(command);
        args = ImmutableCopy.list(args);
        env = ImmutableCopy.map(env);
        envFromSecrets = ImmutableCopy.map(envFromSecrets);
        ports = ImmutableCopy.list(ports);
        mounts = ImmutableCopy.map(mounts);
        resources = ContainerFieldChecks.resources(resources);
        livenessProbe = ContainerFieldChecks.probe("livenessProbe", livenessProbe);
        readinessProbe = ContainerFieldChecks.probe("readinessProbe", readinessProbe);
        startupProbe = ContainerFieldChecks.probe("startupProbe", startupProbe);

        NameValidationPattern.DNS_LABEL.check("name", name);
        NameValidationPattern.IMAGE.check("image", image);
        env.keySet().forEach(variable -> NameValidationPattern.VARIABLE.check("env", variable));
        for (String variable : envFromSecrets.keySet()) {
            NameValidationPattern.VARIABLE.check("envFromSecrets", variable);
            Require.that(
                    !env.containsKey(variable), "envFromSecrets", SafeText.quoted(variable) + " is also set in env");
        }
        ports.forEach(port -> Require.range("ports", port.port(), 1, Port.HIGHEST));
        mounts.forEach((storage, path) -> NameValidationPattern.MOUNT_PATH.check("mounts." + storage, path));
        Require.distinct("mounts", "path", mounts.values().stream());
    }
}
