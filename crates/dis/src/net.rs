//! UDP sockets for unicast, multicast and broadcast.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use socket2::{Domain, Protocol, Socket, Type};

/// As much of this is asked for as the system grants, to hold what comes while no thread reads.
const BUFFER_BYTES: usize = 8 << 20;
/// No datagram is longer.
pub const DATAGRAM_BYTES: usize = 65_536;

/// The address that HOST:PORT stands for, of IPv4 if it has one.
fn resolve(text: &str) -> Result<SocketAddr, String> {
    let all = text.trim().to_socket_addrs().into_iter().flatten();
    let found = all.min_by_key(SocketAddr::is_ipv6).filter(|address| address.port() != 0);
    found.ok_or_else(|| format!("`{text}` is no address with a port, as 127.0.0.1:3000"))
}

fn interface_of(text: Option<&str>) -> Result<Ipv4Addr, String> {
    let parse = |text: &str| {
        text.trim().parse().map_err(|_| format!("the interface `{text}` is no IPv4 address, as 192.168.1.20"))
    };
    text.map_or(Ok(Ipv4Addr::UNSPECIFIED), parse)
}

/// Sends each datagram to some addresses.
#[derive(Debug, Default)]
pub struct Outlet(Vec<(UdpSocket, SocketAddr)>);

impl Outlet {
    /// `interface` and `ttl` are for multicast.
    pub fn open(targets: &[String], interface: Option<&str>, ttl: u32) -> Result<Self, String> {
        let interface = interface_of(interface)?;
        let open = |text: &String| {
            let target = resolve(text)?;
            let socket = sender(target, interface, ttl);
            Ok((socket.map_err(|cause| format!("cannot send to {text}: {cause}"))?, target))
        };
        targets.iter().map(open).collect::<Result<_, String>>().map(Self)
    }

    /// Whether it has nowhere to send.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The ports that it sends from, by which its echoes are known.
    pub fn ports(&self) -> Vec<u16> {
        self.0.iter().filter_map(|(socket, _)| Some(socket.local_addr().ok()?.port())).collect()
    }

    /// Tries every address, and gives the first failure.
    pub fn send(&self, datagram: &[u8]) -> Result<(), String> {
        let mut outcome = Ok(());
        for (socket, target) in &self.0 {
            if let Err(cause) = socket.send_to(datagram, target) {
                outcome = outcome.and(Err(format!("cannot send to {target}: {cause}")));
            }
        }
        outcome
    }
}

fn sender(target: SocketAddr, interface: Ipv4Addr, ttl: u32) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(target), Type::DGRAM, Some(Protocol::UDP))?;
    let from: IpAddr = match target.ip() {
        IpAddr::V4(group) if group.is_multicast() => {
            socket.set_multicast_if_v4(&interface)?;
            socket.set_multicast_ttl_v4(ttl)?;
            interface.into()
        }
        IpAddr::V4(ip) => {
            socket.set_broadcast(true)?;
            if ip.is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }.into()
        }
        IpAddr::V6(ip) => if ip.is_loopback() { ip } else { Ipv6Addr::UNSPECIFIED }.into(),
    };
    socket.bind(&SocketAddr::new(from, 0).into())?;
    Ok(socket.into())
}

/// A socket that hears what is sent to HOST:PORT. Several programs can share the port of a multicast group, of a
/// broadcast address and of 0.0.0.0.
pub fn listen(text: &str, interface: Option<&str>) -> Result<UdpSocket, String> {
    let (address, interface) = (resolve(text)?, interface_of(interface)?);
    let open = || {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
        // The system may grant less, or refuse.
        let _ = socket.set_recv_buffer_size(BUFFER_BYTES);
        let is_broadcast = matches!(address.ip(), IpAddr::V4(ip) if ip.octets()[3] == 255);
        socket.set_reuse_address(
            address.ip().is_multicast() || address.ip().is_unspecified() || is_broadcast,
        )?;
        // Windows binds no socket to a group.
        let is_wildcard = cfg!(windows) && address.is_ipv4() && (address.ip().is_multicast() || is_broadcast);
        let own =
            if is_wildcard { SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), address.port()) } else { address };
        socket.bind(&own.into())?;
        match address.ip() {
            IpAddr::V4(group) if group.is_multicast() => socket.join_multicast_v4(&group, &interface)?,
            IpAddr::V6(group) if group.is_multicast() => socket.join_multicast_v6(&group, 0)?,
            _ => {}
        }
        Ok(socket.into())
    };
    open().map_err(|cause: io::Error| format!("cannot listen on {text}: {cause}"))
}
