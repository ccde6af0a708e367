package dev.steward.events.value;

import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.Require;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A controller's {@code host:port}. The host is a name, IPv4, or IPv6 in brackets; a missing port is 17070. */
public record Address(String value) implements StringValueType, Comparable<Address> {
    public static final int DEFAULT_PORT = 17070;

    private static final Pattern FORM = Pattern.compile("(\\[[0-9a-f:.]+]|[-a-z0-9.]+)(?::([0-9]{1,5}))?");

    public Address {
        Matcher form = FORM.matcher(Require.present("", value).toLowerCase(Locale.ROOT));
        Optional<String> host = form.matches() ? HostNormaliser.normalise(form.group(1)) : Optional.empty();
        if (host.isEmpty()) {
            throw new InvalidEventException(SafeText.quoted(value)
                    + " is not an address such as juju.example.com:17070, 192.0.2.1:17070 or [2001:db8::1]:17070");
        }
        int port = form.group(2) == null ? DEFAULT_PORT : Integer.parseInt(form.group(2));
        Require.that(port >= 1 && port <= 65535, "", SafeText.quoted(value) + " has a port outside 1 to 65535");
        value = host.get() + ":" + port;
    }

    /** Returns the host name or the IP address, without brackets. */
    public String host() {
        int end = value.lastIndexOf(':');
        return value.startsWith("[") ? value.substring(1, end - 1) : value.substring(0, end);
    }

    public int port() {
        return Integer.parseInt(value.substring(value.lastIndexOf(':') + 1));
    }

    @Override
    public int compareTo(Address other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
