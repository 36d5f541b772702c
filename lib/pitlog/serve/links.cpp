#include "pitlog/serve/links.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <qrencode.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>

#include "pitlog/render/markup.h"
#include "pitlog/support/error.h"
#include "pitlog/support/file.h"
#include "pitlog/support/spawn.h"
#include "pitlog/support/user_state.h"

namespace pitlog::serve {
namespace {

// IPv4 alone, but for loopback.
std::vector<std::string> addresses_on_networks() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) throw_system_error("list", "this machine's addresses");
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  std::vector<std::string> addresses;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const bool is_network = (each->ifa_flags & IFF_RUNNING) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
    if (!is_network || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(), text.size());
    addresses.emplace_back(text.data());
  }
  const auto is_at_home = [](const std::string& address) { return address.starts_with("192.168."); };
  std::stable_partition(addresses.begin(), addresses.end(), is_at_home);
  return addresses;
}

}  // namespace

std::vector<std::string> links_to(const Gate& gate, int port) {
  std::vector<std::string> hosts =
      gate.listens_on == kEveryAddress ? addresses_on_networks() : std::vector{gate.listens_on};
  if (hosts.empty()) hosts.emplace_back("127.0.0.1");
  std::vector<std::string> links;
  for (const std::string& host : hosts) {
    const bool is_ipv6 = host.find(':') != std::string::npos;
    links.push_back(fmt::format("http://{}:{}/{}/", is_ipv6 ? '[' + host + ']' : host, port, gate.token));
  }
  return links;
}

// A character is two modules high. Its ink is the light modules, and the quiet zone round them.
std::string draw_qr_code(const std::string& text, bool colour) {
  constexpr int kQuietZone = 4;
  constexpr std::array<std::string_view, 4> kBlocks{" ", "▄", "▀", "█"};  // by the upper half and the lower, as bits
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_L),
                                                        QRcode_free);
  if (!code) throw_system_error("make", "a QR code");
  const int width = code->width;
  const auto light = [&](int x, int y) -> std::size_t {
    const bool is_inside = x >= 0 && y >= 0 && x < width && y < width;
    return is_inside && (code->data[y * width + x] & 1) != 0 ? 0 : 1;
  };
  std::string lines;
  for (int y = -kQuietZone; y < width + kQuietZone; y += 2) {
    std::string line;
    for (int x = -kQuietZone; x < width + kQuietZone; ++x) line += kBlocks.at(2 * light(x, y) + light(x, y + 1));
    lines += colour ? "\x1b[97;40m" + line + "\x1b[0m\n" : line + '\n';
  }
  return lines;
}

bool open_in_browser(const std::string& link) {
  try {
    // Every user can see a command's words, so the browser gets a private file that leads on to the link.
    const std::string page = fmt::format(
        R"(<!doctype html><meta http-equiv="refresh" content="0;url={0}"><a href="{0}">pitlog</a>)", markup_text(link));
    const std::string path = user_state::write(user_state::name_for("link", link) + ".html", page);
    const File nothing(::open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
    spawn({"xdg-open", path}, Attachment::detached, {nothing.descriptor(), nothing.descriptor(), nothing.descriptor()});
  } catch (const Error&) {
    return false;
  }
  return true;
}

}  // namespace pitlog::serve
