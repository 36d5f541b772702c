#include "pitlog/serve/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/socket.h>

#include <atomic>
#include <chrono>
#include <future>
#include <utility>

#include "pitlog/queries/filters.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/render/markup.h"
#include "pitlog/render/web_page.h"
#include "pitlog/serve/limits.h"
#include "pitlog/support/file.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

using Handled = httplib::Server::HandlerResponse;

// The same each time, so that a page that is open finds a server that was restarted.
constexpr int kUsualPort = 8642;
// Beyond those that work: they refuse the requests that are too many, and wait on connections that are silent.
constexpr int kSpareThreads = 16;
constexpr std::chrono::milliseconds kBetweenLooksForInterrupt{50};
constexpr const char* kHtmlType = "text/html; charset=utf-8";
constexpr const char* kJsonType = "application/json; charset=utf-8";

void refuse(httplib::Response& response, const Refused& refusal) {
  response.status = static_cast<int>(refusal.status());
  response.set_content(refusal.json() + '\n', kJsonType);
}

// Turns whatever `work` throws into a refusal. False if it threw.
bool attempt(httplib::Response& response, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Refused& refusal) {
    refuse(response, refusal);
  } catch (const Interrupted&) {
    refuse(response, {Status::busy, say("the server is stopping")});
  } catch (const DamagedDatabase& error) {
    refuse(response, {Status::failed, error.what()});
  } catch (const Error& error) {
    refuse(response, {Status::bad_request, error.what()});
  } catch (const RulesError& error) {
    refuse(response, {Status::bad_request, error.what()});
  } catch (const std::exception& error) {
    refuse(response, {Status::failed, error.what()});
  }
  return false;
}

Refused too_large() {
  return {Status::too_large,
          say("a file may have at most {0} MiB here; `pitlog import` takes any size", kLargestUpload >> 20)};
}

// The library's own refusals have no body.
Handled explain_status(const httplib::Request& /*request*/, httplib::Response& response) {
  if (!response.body.empty()) return Handled::Unhandled;
  const auto status = static_cast<Status>(response.status);
  if (status == Status::too_large) {
    refuse(response, too_large());
  } else if (status == Status::address_too_long) {
    refuse(response, {status, say("the address is too long")});
  } else {
    refuse(response, {status, say("this request cannot be read")});
  }
  return Handled::Handled;
}

// The token is the first part of the path, and the rest names the route.
std::size_t end_of_token(const httplib::Request& request) {
  return std::min(request.path.find('/', 1), request.path.size());
}
std::string route_path(const httplib::Request& request) { return request.path.substr(end_of_token(request)); }

Caller caller_of(const httplib::Request& request) {
  return {.token = request.path.empty() ? "" : request.path.substr(1, end_of_token(request) - 1),
          .host = request.get_header_value("Host"),
          .origin = request.get_header_value("Origin"),
          .fetch_site = request.get_header_value("Sec-Fetch-Site"),
          .has_own_header = request.has_header("X-Pitlog")};
}

// For a person who opened an address, in place of the JSON that a program gets.
void show_missing_token(httplib::Response& response) {
  response.set_content(fmt::format(R"(<!doctype html>
<html lang="{}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>pitlog</title>
<body style="max-width: 36rem; margin: 3rem auto; padding: 0 1rem; font: 17px/1.5 system-ui, sans-serif">
<h1>{}</h1>
<p>{}</p>
)",
                                   code_of(spoken_language()), markup_text(say("This page needs its whole link")),
                                   markup_text(say("Use the link that pitlog serve printed, or point the camera at its "
                                                   "code. An old link stops working once a new one is made."))),
                       kHtmlType);
}

// All else that can be judged before the body is read.
void check_head(const Gate& gate, const httplib::Request& request) {
  const Caller caller = caller_of(request);
  const std::string path = route_path(request);
  const Route* route = find_route(path);
  if (route == nullptr && path.size() > 1) {
    throw Refused(Status::not_found, say("there is nothing at {0}", quote(path)));
  }
  const bool changes = route != nullptr && route->changes();
  const bool is_right_method = changes ? request.method == "POST" : request.method == "GET" || request.method == "HEAD";
  if (!is_right_method) throw Refused(Status::wrong_method, say("{0} takes {1}", path, changes ? "POST" : "GET"));
  if (changes) {
    gate.admit_change(caller);
  } else if (route != nullptr) {
    gate.admit_question(caller);
  }
  // Only such a body is held to the limit by every version of the library.
  const bool has_plain_length = !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
                                (!changes || request.has_header("Content-Length"));
  if (!has_plain_length) throw Refused(Status::length_required, say("send the body as it is, with its Content-Length"));
}

// Some versions of the library take rules=kalah:seeds=6 for rules=6.
httplib::Params parameters_in(std::string_view target) {
  std::string query;
  bool is_in_value = false;
  for (const char c : target.substr(std::min(target.find('?'), target.size() - 1) + 1)) {
    query += c == '=' && is_in_value ? "%3D" : std::string_view(&c, 1);
    is_in_value = c == '=' || (is_in_value && c != '&');
  }
  httplib::Params parameters;
  httplib::detail::parse_query_text(query, parameters);
  return parameters;
}

Request request_for(const Route& route, const httplib::Request& received) {
  Request request;
  request.path = route_path(received);
  for (const auto& [name, value] : parameters_in(received.target)) request.parameters.push_back({name, value});
  if (route.kind == Route::Kind::upload) request.upload = &received.body;
  if (route.kind == Route::Kind::change) {
    if (received.body.size() > kLargestForm) {
      throw Refused(Status::too_large, say("a form may have at most {0} MiB", kLargestForm >> 20));
    }
    const std::optional<std::vector<Tag>> form = tags_from_json(received.body);
    if (!form) throw Error(say("the body is not a JSON object of strings"));
    request.parameters.insert(request.parameters.end(), form->begin(), form->end());
  }
  check_parameters(route, request);
  return request;
}

class HttpServer {
 public:
  HttpServer(Site& site, const Gate& gate) : site_(site), gate_(gate) {
    const auto write_data = [&](JsonWriter& json) {
      write_filter_fields(json);
      json.key("live").begin_object().field("read_only", gate.read_only);
      json.field("largest_upload", kLargestUpload).field("too_large", too_large().what()).end_object();
    };
    page_ = WebPage{"pitlog", write_data}.html();
    configure();
    const auto answer = [this](const httplib::Request& request, httplib::Response& response) {
      const bool is_one_too_many = at_work_.fetch_add(1) >= kMostRequestsAtOnce;
      if (is_one_too_many) {
        refuse(response, {Status::busy,
                          say("the server is at work on {0} requests; try again in a moment", kMostRequestsAtOnce)});
      } else {
        attempt(response, [&] { respond(request, response); });
      }
      --at_work_;
    };
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      return is_let_in(request, response) ? Handled::Unhandled : Handled::Handled;
    });
    http_.Get(".*", answer).Post(".*", answer);
    const auto on_error = [this, answer](const httplib::Request& request, httplib::Response& response) {
      // The library gives up at a header of over 8 KiB, such as the cookies of other programs on this host. A GET needs
      // none of what follows, and the page sends no cookies with its own requests.
      const bool is_cut_short = response.body.empty() && static_cast<Status>(response.status) == Status::bad_request &&
                                request.method == "GET" && request.has_header("Host");
      if (!is_cut_short) return explain_status(request, response);
      response.status = 200;
      if (is_let_in(request, response)) answer(request, response);
      return Handled::Handled;
    };
    http_.set_error_handler(httplib::Server::HandlerWithResponse(on_error));
  }

  // Returns the port.
  int bind(std::optional<int> port) {
    const std::string& address = gate_.listens_on;
    int bound = port.value_or(kUsualPort);
    errno = EADDRNOTAVAIL;  // for a name that does not resolve, which sets none
    const bool has_it = bound != 0 && http_.bind_to_port(address, bound);
    if (!has_it) bound = port.value_or(0) == 0 ? http_.bind_to_any_port(address) : -1;
    if (bound < 0) throw_system_error("listen on", port ? fmt::format("{} port {}", address, *port) : address);
    // The library lets only five connections wait, and the sixth is tried again a second later.
    ::listen(socket_, SOMAXCONN);
    return bound;
  }

  void serve_until_interrupted() {
    std::future<bool> listening = std::async(std::launch::async, [this] { return http_.listen_after_bind(); });
    while (listening.wait_for(kBetweenLooksForInterrupt) != std::future_status::ready) {
      if (interrupted()) http_.stop();
    }
    if (!interrupted()) throw Error(say("the server can take no more connections"));
  }

 private:
  void configure() {
    http_.new_task_queue = [] { return new httplib::ThreadPool(kMostRequestsAtOnce + kSpareThreads); };
    // The library's own option would let a second server share the port.
    http_.set_socket_options([this](int socket) {
      socket_ = socket;
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true);
    // An open connection holds a thread. And the unread body of a refused request must not pass for the next request.
    http_.set_keep_alive_max_count(1);
    http_.set_keep_alive_timeout(2);
    http_.set_payload_max_length(kLargestUpload);
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Content-Security-Policy", "frame-ancestors 'none'"},
                               {"Cross-Origin-Resource-Policy", "same-origin"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"}});
  }

  bool is_let_in(const httplib::Request& request, httplib::Response& response) const {
    if (attempt(response, [&] { gate_.admit(caller_of(request)); }))
      return attempt(response, [&] { check_head(gate_, request); });
    if (request.get_header_value("Accept").starts_with("text/html")) show_missing_token(response);
    return false;
  }

  void respond(const httplib::Request& received, httplib::Response& response) {
    const Route* route = find_route(route_path(received));
    if (route == nullptr) {
      // The library would compress plain content anew each time, which takes longer than sending it.
      response.set_content_provider(page_.size(), kHtmlType,
                                    [this](std::size_t at, std::size_t size, httplib::DataSink& sink) {
                                      return sink.write(page_.data() + at, size);
                                    });
      return;
    }
    std::string answer;
    JsonWriter json(answer);
    route->answer(site_, request_for(*route, received), json);
    response.set_content(answer + '\n', kJsonType);
  }

  Site& site_;
  const Gate& gate_;
  std::string page_;
  httplib::Server http_;
  int socket_ = -1;
  std::atomic<int> at_work_{0};
};

}  // namespace

void run_server(Site& site, const Gate& gate, std::optional<int> port, const std::function<void(int port)>& announce) {
  HttpServer server(site, gate);
  announce(server.bind(port));
  server.serve_until_interrupted();
}

}  // namespace pitlog::serve
