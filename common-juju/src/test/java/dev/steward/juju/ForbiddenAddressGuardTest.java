package dev.steward.juju;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the guard as a pure function of address literals. Nothing here is resolved or dialled. */
class ForbiddenAddressGuardTest {
    @ParameterizedTest
    @CsvSource({
        "169.254.0.0, link-local",
        "169.254.169.254, link-local",
        "169.254.255.255, link-local",
        "fe80::1, link-local",
        "febf::1, link-local",
        "100.100.100.200, cloud metadata",
        "168.63.129.16, cloud metadata",
        "192.0.0.192, cloud metadata",
        "fd00:ec2::254, cloud metadata",
        "fd00:ec2::23, cloud metadata",
        "fd00:c1::a9fe:a9fe, cloud metadata",
        "fd20:ce::254, cloud metadata",
        "0.0.0.0, wildcard",
        "0.1.2.3, wildcard",
        "::, wildcard",
        "224.0.0.1, multicast",
        "239.255.255.255, multicast",
        "255.255.255.255, multicast",
        "ff02::1, multicast",
        "::169.254.169.254, link-local",
        "64:ff9b::100.100.100.200, cloud metadata",
        "2002:a9fe:a9fe::1, link-local"
    })
    void linkLocalMetadataWildcardAndMulticastAddressesAreForbidden(String literal, String forbiddenKind) {
        assertThat(ForbiddenAddressGuard.forbiddenKind(InetAddress.ofLiteral(literal)))
                .contains(forbiddenKind);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "::1",
                "10.0.0.1",
                "172.16.0.1",
                "192.168.1.1",
                "100.100.100.201",
                "169.253.255.255",
                "169.255.0.0",
                "32.2.169.254",
                "fd00::1",
                "2001:db8::1",
                "64:ff9b::192.0.2.1"
            })
    void loopbackPrivateAndPublicAddressesAreAllowed(String literal) {
        assertThat(ForbiddenAddressGuard.forbiddenKind(InetAddress.ofLiteral(literal)))
                .isEmpty();
    }

    /** A resolver can return the mapped form as an IPv6 address, which parsing a literal never does. */
    @ParameterizedTest
    @ValueSource(strings = {"169.254.169.254", "100.100.100.200", "0.0.0.0", "224.0.0.1", "127.0.0.1", "10.0.0.1"})
    void judgesAMappedAddressAsTheIpv4AddressInIt(String literal) throws UnknownHostException {
        InetAddress ipv4 = InetAddress.ofLiteral(literal);
        byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 0, 0, 0, 0};
        System.arraycopy(ipv4.getAddress(), 0, mapped, 12, 4);

        assertThat(ForbiddenAddressGuard.forbiddenKind(Inet6Address.getByAddress(null, mapped, -1)))
                .isEqualTo(ForbiddenAddressGuard.forbiddenKind(ipv4));
    }
}
