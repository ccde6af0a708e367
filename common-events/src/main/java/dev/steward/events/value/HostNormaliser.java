package dev.steward.events.value;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gives each host name or IP address one spelling, without any DNS lookup. */
final class HostNormaliser {
    private static final int MAX_NAME_LENGTH = 253;
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final String LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
    // The last label begins with a letter, so that 127.1 and 0x7f000001 cannot pass as names.
    private static final Pattern NAME = Pattern.compile("(" + LABEL + "\\.)*(?=[a-z])" + LABEL + "\\.?");
    private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");

    private HostNormaliser() {}

    /** Returns nothing if the text is not a host. The text must be in lower case, with IPv6 in brackets. */
    static Optional<String> normalise(String host) {
        if (host.length() > MAX_NAME_LENGTH) {
            return Optional.empty();
        }
        if (host.startsWith("[")) {
            return ipv6(host);
        }
        return IPV4.matcher(host).matches() || NAME.matcher(host).matches() ? Optional.of(host) : Optional.empty();
    }

    private static Optional<String> ipv6(String literal) {
        try {
            InetAddress address = Inet6Address.ofLiteral(literal);
            String full = address.getHostAddress();
            // An IPv4-mapped address comes back as the IPv4 address that it is.
            return Optional.of(address instanceof Inet4Address ? full : "[" + shorten(full) + "]");
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** Replaces the first of the longest runs of zero groups with two colons, as RFC 5952 asks. */
    private static String shorten(String full) {
        return ZERO_GROUPS
                .matcher(full)
                .results()
                .reduce((best, run) -> zeros(run.group()) > zeros(best.group()) ? run : best)
                .map(run -> full.substring(0, run.start()) + "::" + full.substring(run.end()))
                .orElse(full);
    }

    private static int zeros(String run) {
        return run.replace(":", "").length();
    }
}
