package dev.steward.events.check;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The pattern and the length that one kind of name must have.
 *
 * @param pattern matches the whole name, and means the same in Java and in JSON Schema
 * @param expected describes a valid name for the error message, as in {@code "x y" is not a DNS label}
 */
public record NameValidationPattern(Pattern pattern, int maxLength, String expected) {
    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final String SUBDOMAIN = LABEL + "(\\." + LABEL + ")*";
    private static final String WORD = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
    private static final String HEX_UUID = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
    private static final String APP = "[a-z][a-z0-9]*(-[0-9]*[a-z][a-z0-9]*)*";
    private static final String NUMBER = "(0|[1-9][0-9]{0,8})";

    public static final NameValidationPattern UUID = of(HEX_UUID, 36, "a UUID: 8-4-4-4-12 hexadecimal digits");
    public static final NameValidationPattern DNS_LABEL =
            of(LABEL, 63, "a DNS label: lower-case letters and digits, with hyphens only inside");
    public static final NameValidationPattern DNS_NAME =
            of(SUBDOMAIN, 253, "a DNS name: lower-case letters and digits, with hyphens and dots only inside");
    public static final NameValidationPattern APPLICATION = of(
            APP,
            52,
            "an application name: lower-case letters, digits and hyphens, beginning with a letter and with a letter in every part");
    public static final NameValidationPattern UNIT = of(APP + "/" + NUMBER, 62, "a unit name such as db/2");
    public static final NameValidationPattern AGENT = of(
            "application-" + APP + "|unit-" + APP + "-" + NUMBER + "|machine-" + NUMBER + "(-[a-z]+-" + NUMBER
                    + ")*|controller-" + NUMBER,
            253,
            "an agent's tag such as application-db, unit-db-2, machine-0 or controller-0");
    public static final NameValidationPattern MIGRATION =
            of("[!-.0-~]+", 128, "a migration id: printable ASCII with no space or slash");
    public static final NameValidationPattern IMAGE =
            of("[!-~]+", EventLimits.NAME_LENGTH, "an image such as postgres:17, with no spaces");
    public static final NameValidationPattern VARIABLE =
            of("[ -<>-~]+", 253, "a variable's name: printable ASCII with no equals sign");
    public static final NameValidationPattern SECRET_KEY =
            of("[-._a-zA-Z0-9]+", 253, "a Secret's key: letters, digits, hyphens, underscores and dots");
    public static final NameValidationPattern LABEL_VALUE =
            of(WORD, 63, "a label's value: letters and digits, with hyphens, underscores and dots only inside");
    public static final NameValidationPattern ANNOTATION =
            of("(" + SUBDOMAIN + "/)?" + WORD, 317, "an annotation's key such as example.com/name");
    public static final NameValidationPattern QUALIFIED_NAME =
            of(ANNOTATION.pattern.pattern(), 317, "a key such as tier, requests.cpu or example.com/team");
    public static final NameValidationPattern PORT_NAME = of(
            "(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*",
            15,
            "a port's name: lower-case letters and digits, with a letter and with single hyphens only inside");
    public static final NameValidationPattern API_VERSION =
            of("(" + SUBDOMAIN + "/)?" + LABEL, 317, "an API version such as v1 or apps/v1");
    public static final NameValidationPattern KIND = of("[A-Z][A-Za-z0-9]*", 63, "a kind such as Deployment");
    public static final NameValidationPattern OBJECT_NAME =
            of("[A-Za-z0-9][-A-Za-z0-9_.:@]*", 253, "an object's name: letters, digits, hyphens and dots");
    public static final NameValidationPattern MOUNT_PATH = of("/.*", 4096, "an absolute path");
    public static final NameValidationPattern QUANTITY = of(
            "\\+?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?",
            32,
            "a quantity such as 500m, 2 or 256Mi");
    /** This refuses small numbers without a unit, which Juju reads as MiB and Kubernetes as bytes. */
    public static final NameValidationPattern SIZE = of(
            "(?=.*[1-9])[0-9]+(\\.[0-9]+)?([KMGTPE]i|[kMGTPE])|[1-9][0-9]{6,17}",
            32,
            "a size above zero with its unit, such as 512Mi or 10Gi");

    private static NameValidationPattern of(String regex, int maxLength, String expected) {
        return new NameValidationPattern(Pattern.compile(regex), maxLength, expected);
    }

    /** Returns the text, or throws {@link InvalidEventException} naming the field. */
    public String check(String field, @Nullable String text) {
        String name = Require.present(field, text);
        // The length is checked first, because Java's matcher uses a stack frame for each repeat of a group.
        Require.length(field, name, maxLength);
        if (!pattern.matcher(name).matches()) {
            throw new InvalidEventException(field, SafeText.quoted(name) + " is not " + expected);
        }
        return name;
    }

    /** Checks a value whose field is not known here. The codec adds the field to the refusal. */
    public String check(@Nullable String text) {
        return check("", text);
    }
}
