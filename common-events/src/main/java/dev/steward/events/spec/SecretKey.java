package dev.steward.events.spec;

import dev.steward.events.check.NameValidationPattern;

/**
 * One value of a Secret in the model's namespace.
 *
 * @param secret The Secret's name.
 * @param key The key within it.
 */
public record SecretKey(String secret, String key) {
    public SecretKey {
        NameValidationPattern.DNS_NAME.check("secret", secret);
        NameValidationPattern.SECRET_KEY.check("key", key);
    }
}
