package dev.steward.juju;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides which addresses may be dialled, so that an event that names a controller cannot make Steward reach the node's
 * cloud services. Loopback and private ranges are allowed, because controllers run there.
 */
final class ForbiddenAddressGuard {
    /** The clouds' metadata services that lie outside the link-local ranges. */
    private static final Set<InetAddress> METADATA = Stream.of(
                    "100.100.100.200", // Alibaba
                    "168.63.129.16", // Azure
                    "192.0.0.192", // Oracle
                    "fd00:c1::a9fe:a9fe", // Oracle
                    "fd00:ec2::23", // AWS, pod identity
                    "fd00:ec2::254", // AWS
                    "fd20:ce::254") // Google
            .map(InetAddress::ofLiteral)
            .collect(Collectors.toUnmodifiableSet());

    /** The IPv6 prefixes, in hex, whose next four bytes are an IPv4 address: mapped, compatible, NAT64 and 6to4. */
    private static final List<String> IPV4_PREFIXES =
            List.of("00000000000000000000ffff", "000000000000000000000000", "0064ff9b0000000000000000", "2002");

    private static final InetAddress BROADCAST = InetAddress.ofLiteral("255.255.255.255");

    private ForbiddenAddressGuard() {}

    /** Returns the kind of a forbidden address, such as "link-local", or nothing if the address may be dialled. */
    static Optional<String> forbiddenKind(InetAddress address) {
        if (address.isLoopbackAddress()) {
            return Optional.empty();
        }
        InetAddress target = embeddedIpv4(address).orElse(address);
        if (target.isLinkLocalAddress()) {
            return Optional.of("link-local");
        }
        if (METADATA.contains(target)) {
            return Optional.of("cloud metadata");
        }
        if (target.getAddress()[0] == 0) {
            return Optional.of("wildcard");
        }
        if (target.isMulticastAddress() || target.equals(BROADCAST)) {
            return Optional.of("multicast");
        }
        return Optional.empty();
    }

    private static Optional<InetAddress> embeddedIpv4(InetAddress address) {
        byte[] bytes = address.getAddress();
        String hex = HexFormat.of().formatHex(bytes);
        return IPV4_PREFIXES.stream()
                .filter(prefix -> bytes.length == 16 && hex.startsWith(prefix))
                .findFirst()
                .map(prefix -> Arrays.copyOfRange(bytes, prefix.length() / 2, prefix.length() / 2 + 4))
                .map(ipv4 -> InetAddress.ofLiteral(NetUtil.bytesToIpAddress(ipv4)));
    }
}
