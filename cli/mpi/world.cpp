#include "mpi/world.hpp"

#include <mpi.h>

namespace grundy::cli {

// MPI's default is to end the whole job on any error, so no call's result needs a look.

World::World(int& count, char**& words) {
  MPI_Init(&count, &words);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours_);
  MPI_Comm_free(&machine);
  received_.resize(size());
}

void World::exchange(std::vector<Batch>& batches) {
  std::vector<MPI_Request> requests(2 * static_cast<std::size_t>(size_), MPI_REQUEST_NULL);
  for (int step = 1; step < size_; ++step) {
    const int other = (rank_ + step) % size_;
    const Batch& batch = batches[other];
    MPI_Isend(batch.data(), static_cast<int>(batch.size()), MPI_UINT64_T, other, 0, MPI_COMM_WORLD,
              &requests[other]);
    bytes_sent_ += batch.size() * sizeof(std::uint64_t);
  }
  for (int step = 1; step < size_; ++step) {
    const int other = (rank_ + size_ - step) % size_;
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status{};
    MPI_Mprobe(other, 0, MPI_COMM_WORLD, &message, &status);
    int count = 0;
    MPI_Get_count(&status, MPI_UINT64_T, &count);
    received_[other].resize(count);
    MPI_Imrecv(received_[other].data(), count, MPI_UINT64_T, &message, &requests[size_ + other]);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  for (int other = 0; other < size_; ++other) {
    if (other != rank_) batches[other].swap(received_[other]);
  }
}

void World::leave(int status) {
  if (status != 0) MPI_Abort(MPI_COMM_WORLD, status);
  MPI_Finalize();
}

}  // namespace grundy::cli
