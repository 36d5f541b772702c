// Opens pitlog databases, refuses other files, and keeps each change whole.
#pragma once

#include <memory>
#include <string>

#include "pitlog/store/header.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

class Database {
 public:
  /// Sees one state of the file for as long as it lives, and never creates or changes it. An earlier format is brought
  /// up to date in a private copy.
  static Database open_to_read(const std::string& path);
  /// The same, for answers that count games without replaying them. Throws DamagedDatabase if a game has been edited
  /// into one that pitlog would not store.
  static Database open_to_count(const std::string& path);
  /// As `open_to_read`, but in the format that the file has: for copying it, or telling which that is.
  static Database open_as_it_is(const std::string& path);
  /// An earlier format is brought up to date by the first transaction, and only if that commits.
  static Database open_to_write(const std::string& path);
  /// The same, but views and triggers that have taken the place of ours are dropped by the transaction, not refused.
  static Database open_to_repair(const std::string& path);
  /// If the file is new and no transaction commits, it is removed again.
  static Database open_or_create(const std::string& path);
  /// An empty one that vanishes afterwards.
  static Database scratch();

  Database(Database&&) noexcept = default;
  Database& operator=(Database&&) = delete;
  ~Database();

  [[nodiscard]] const Connection& sql() const { return *connection_; }
  [[nodiscard]] const std::string& name() const { return path_; }
  /// 0 for an empty file. Throws Error if this version cannot open it.
  [[nodiscard]] int format() const;

  /// Holds the write lock. What is not committed is rolled back.
  class Transaction {
   public:
    explicit Transaction(Database& database);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();
    void commit();

   private:
    void roll_back() const;

    Database& database_;
  };

 private:
  explicit Database(std::string path) : path_(std::move(path)) {}
  void connect_to_write(bool create);
  void lock();
  [[nodiscard]] Database upgraded_copy() const;
  void upgrade();
  void use_write_ahead_log() const;
  void checkpoint() const;

  std::string path_;
  std::unique_ptr<Connection> connection_;
  bool may_create_ = false;
  bool repairs_ = false;
  bool provisional_ = false;  // we made the file, and nothing is committed to it yet
};

}  // namespace pitlog
