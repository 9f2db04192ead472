//! Recorded traffic: pcap and pcapng files, and files that hold one bare datagram.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use defilade_base::files::FileError;
use etherparse::defrag::IpDefragPool;
use etherparse::{IpNumber, PacketBuilder, SlicedPacket, TransportSlice};
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapReader, PcapWriter};
use pcap_file::pcapng::{Block, PcapNgReader};

use crate::net::DATAGRAM_BYTES;
use crate::wire;

const PCAPNG: [u8; 4] = [0x0a, 0x0d, 0x0d, 0x0a];
/// With microseconds and with nanoseconds, in either byte order.
const PCAP: [u32; 2] = [0xa1b2_c3d4, 0xa1b2_3c4d];
const UDP_HEADER_BYTES: usize = 8;
/// Fragments wait for the rest of their datagram over no more packets than this.
const FRAGMENT_PATIENCE: u64 = 1000;

/// Calls `visit` with each UDP datagram of a file and the time at which it was caught, until that gives false.
/// Gives a warning if the file is cut off or damaged after its start.
pub fn read(
    path: &Path,
    mut visit: impl FnMut(Duration, &[u8]) -> bool,
) -> Result<Option<String>, FileError> {
    let fail = |cause: &dyn std::fmt::Display| FileError::new(path, cause);
    let mut file = BufReader::new(File::open(path).map_err(|cause| fail(&cause))?);
    let start =
        file.fill_buf().map_err(|cause| fail(&cause))?.first_chunk::<4>().copied().unwrap_or_default();
    let mut unwrapper = Unwrapper { fragments: IpDefragPool::new(), packets: 0 };
    let broken = |packets: u64| Ok(Some(format!("it is cut off or damaged after {packets} packets")));
    let no_header = |_: &dyn std::error::Error| fail(&"the header of this capture is cut off or damaged");
    if start == PCAPNG {
        let (mut reader, mut links) =
            (PcapNgReader::new(file).map_err(|cause| no_header(&cause))?, Vec::new());
        while let Some(block) = reader.next_block() {
            match block.map(|(block, _)| block) {
                Ok(Block::SectionHeader(_)) => links.clear(),
                Ok(Block::InterfaceDescription(interface)) => links.push(interface.linktype),
                Ok(Block::EnhancedPacket(packet)) => {
                    let Some(&link) = links.get(packet.interface_id as usize) else { continue };
                    let datagram = unwrapper.datagram(link, &packet.data).map_err(|cause| fail(&cause))?;
                    if datagram.is_some_and(|datagram| !visit(packet.timestamp, &datagram)) {
                        break;
                    }
                }
                Ok(_) => {}
                Err(_) => return broken(unwrapper.packets),
            }
        }
    } else if PCAP.iter().any(|magic| [magic.to_be_bytes(), magic.to_le_bytes()].contains(&start)) {
        let mut reader = PcapReader::new(file).map_err(|cause| no_header(&cause))?;
        let link = reader.header().datalink;
        while let Some(packet) = reader.next_packet() {
            let Ok(packet) = packet else { return broken(unwrapper.packets) };
            let datagram = unwrapper.datagram(link, packet.data()).map_err(|cause| fail(&cause))?;
            if datagram.is_some_and(|datagram| !visit(packet.timestamp(), &datagram)) {
                break;
            }
        }
    } else {
        let mut datagram = Vec::new();
        file.take(DATAGRAM_BYTES as u64).read_to_end(&mut datagram).map_err(|cause| fail(&cause))?;
        if datagram.len() == DATAGRAM_BYTES || wire::split(&datagram).0.is_empty() {
            return Err(fail(&"this is neither a pcap or pcapng file, nor a datagram with a whole PDU"));
        }
        visit(Duration::ZERO, &datagram);
    }
    Ok(None)
}

/// Takes UDP datagrams out of packets.
struct Unwrapper {
    fragments: IpDefragPool<u64, ()>,
    packets: u64,
}

impl Unwrapper {
    fn datagram(&mut self, link: DataLink, frame: &[u8]) -> Result<Option<Vec<u8>>, String> {
        let after =
            |header_bytes: usize| SlicedPacket::from_ip(frame.get(header_bytes..).unwrap_or_default());
        let packet = match link {
            DataLink::ETHERNET => SlicedPacket::from_ethernet(frame),
            DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => after(0),
            DataLink::NULL | DataLink::LOOP => after(4),
            DataLink::LINUX_SLL => after(16),
            DataLink::LINUX_SLL2 => after(20),
            other => return Err(format!("it was caught on a link of type {other:?}; catch it on Ethernet")),
        };
        self.packets += 1;
        let Ok(packet) = packet else { return Ok(None) };
        if let Some(TransportSlice::Udp(udp)) = &packet.transport {
            return Ok(Some(udp.payload().to_vec()));
        }
        let now = self.packets;
        if now.is_multiple_of(FRAGMENT_PATIENCE) || packet.is_ip_payload_fragmented() {
            self.fragments.retain(|&since| now - since < FRAGMENT_PATIENCE);
        }
        let whole = self.fragments.process_sliced_packet(&packet, now, ()).ok().flatten();
        let udp = whole.filter(|whole| whole.ip_number == IpNumber::UDP);
        Ok(udp.and_then(|udp| Some(udp.payload.get(UDP_HEADER_BYTES..)?.to_vec())))
    }
}

/// Writes a pcap file that Wireshark opens.
pub struct Writer {
    path: PathBuf,
    pcap: PcapWriter<BufWriter<File>>,
}

impl Writer {
    /// Starts a file, replacing any at `path`.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let file = File::create(path).map_err(|cause| FileError::of_writing(path, cause))?;
        let header = PcapHeader { snaplen: 4 * DATAGRAM_BYTES as u32, ..PcapHeader::default() };
        let pcap = PcapWriter::with_header(BufWriter::new(file), header);
        let mut writer =
            Self { path: path.to_owned(), pcap: pcap.map_err(|cause| FileError::new(path, cause))? };
        writer.flush().map(|()| writer)
    }

    /// Adds a datagram, in the Ethernet frame that it might have come in.
    pub fn add(
        &mut self,
        time: Duration,
        from: SocketAddr,
        to: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), FileError> {
        let fail = |cause: &dyn std::fmt::Display| FileError::new(&self.path, cause);
        let six = |ip: IpAddr| match ip {
            IpAddr::V4(ip) => ip.to_ipv6_mapped().octets(),
            IpAddr::V6(ip) => ip.octets(),
        };
        let ethernet = PacketBuilder::ethernet2([0; 6], [0; 6]);
        let ip = match (from.ip(), to.ip()) {
            (IpAddr::V4(from), IpAddr::V4(to)) => ethernet.ipv4(from.octets(), to.octets(), 64),
            (from, to) => ethernet.ipv6(six(from), six(to), 64),
        };
        let mut frame = Vec::new();
        ip.udp(from.port(), to.port()).write(&mut frame, datagram).map_err(|cause| fail(&cause))?;
        let packet = PcapPacket::new(time, frame.len() as u32, frame).map_err(|cause| fail(&cause))?;
        self.pcap.write_packet(&packet).map(drop).map_err(|cause| self.unwritten(cause))
    }

    /// Writes out what has been added, so that it outlasts the process.
    pub fn flush(&mut self) -> Result<(), FileError> {
        self.pcap.flush().map_err(|cause| self.unwritten(cause))
    }

    fn unwritten(&self, cause: impl std::error::Error + 'static) -> FileError {
        match cause.source().and_then(|source| source.downcast_ref::<std::io::Error>()) {
            Some(source) => FileError::of_writing(&self.path, source.kind().into()),
            None => FileError::new(&self.path, cause),
        }
    }
}
