package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.check.Require;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Secret that Steward keeps in a model's namespace. It has either {@code generate} or {@code copyFrom}.
 *
 * @param name The Secret's name in the model's namespace.
 * @param generate Each of these keys gets a random value, once.
 * @param copyFrom The name of a Secret in the operator's source namespace, to which this one is kept equal.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ModelSecret(
        String name, List<String> generate, @Nullable String copyFrom) {
    public ModelSecret {
        NameValidationPattern.DNS_NAME.check("name", name);
        Require.that(
                !name.endsWith("-application-config"),
                "name",
                SafeText.quoted(name) + " is reserved for an application's own Secret");
        generate = ImmutableCopy.distinct(generate);
        Require.atMost("generate", generate, EventLimits.SECRETS);
        for (String key : generate) {
            NameValidationPattern.SECRET_KEY.check("generate", key);
            Require.that(
                    !key.equals(".") && !key.startsWith(".."),
                    "generate",
                    SafeText.quoted(key) + " is not a Secret's key, because it would name a folder");
        }
        if (copyFrom == null) {
            Require.that(!generate.isEmpty(), "generate", "needs at least one key, unless there is copyFrom");
        } else {
            Require.that(generate.isEmpty(), "copyFrom", "cannot stand beside generate");
            NameValidationPattern.DNS_NAME.check("copyFrom", copyFrom);
        }
    }
}
