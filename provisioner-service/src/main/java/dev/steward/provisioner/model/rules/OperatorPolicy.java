package dev.steward.provisioner.model.rules;

import static java.util.stream.Collectors.joining;

import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.input.ModelCreated;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator allows. A model is given by its UUID or its name, in which {@code *} stands for any text.
 *
 * @param trustRole the cluster role that a trusted application gets
 * @param allowedKinds each is {@code Kind.group}, in which the core group is empty, or {@code Kind} for any group
 */
public record OperatorPolicy(
        List<String> trustedModels, List<String> privilegedModels, String trustRole, Set<String> allowedKinds) {
    public static final String KINDS_SETTING = "steward.provisioner.allowed-kinds";
    public static final String TRUST_SETTING = "steward.provisioner.trusted-models";
    public static final String PRIVILEGE_SETTING = "steward.provisioner.privileged-models";

    public boolean allowsKind(ResourceType type) {
        return allowedKinds.contains(type.kind() + "." + type.group()) || allowedKinds.contains(type.kind());
    }

    public boolean allowsTrust(DesiredModel model) {
        return lists(trustedModels, model.created());
    }

    public boolean allowsPrivilege(DesiredModel model) {
        return lists(privilegedModels, model.created());
    }

    private static boolean lists(List<String> entries, @Nullable ModelCreated model) {
        return model != null && entries.stream().anyMatch(entry -> means(entry, model));
    }

    /** A UUID is a valid name too, and a model must not gain another's rights by being named so. */
    private static boolean means(String entry, ModelCreated model) {
        if (NameValidationPattern.UUID.pattern().matcher(entry).matches()) {
            return entry.equalsIgnoreCase(model.modelUuid().value());
        }
        return model.name()
                .value()
                .matches(Stream.of(entry.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")));
    }
}
