(* internal: structure Descriptor *)

(* Operations on open files. They raise SysErr. *)
structure Descriptor =
struct
  datatype kind = Regular | Directory | Link | Terminal | Device | Socket | Unknown
  type status = {kind : kind, device : int64, inode : int64, size : int64, modified : int64}

  local
    val fdClose = _import "wasi_snapshot_preview1" "fd_close" : int32 -> int32
    val fdRead = _import "wasi_snapshot_preview1" "fd_read" : int32 * int32 * int32 * int32 -> int32
    val fdSeek = _import "wasi_snapshot_preview1" "fd_seek" : int32 * int64 * int32 * int32 -> int32
    val fdStat = _import "wasi_snapshot_preview1" "fd_fdstat_get" : int32 * int32 -> int32
    val fdFilestat = _import "wasi_snapshot_preview1" "fd_filestat_get" : int32 * int32 -> int32

    fun loadKind address =
      case Wasi.load8 address of
        1 => Device
      | 2 => Device
      | 3 => Directory
      | 4 => Regular
      | 5 => Socket
      | 6 => Socket
      | 7 => Link
      | _ => Unknown

    fun move (fd, offset, whence) = (Errno.check (fdSeek (fd, offset, whence, 0)); Wasi.load64 0)
  in
    (* The `filestat` at address 0. *)
    fun loadStatus () : status =
      {kind = loadKind 16, device = Wasi.load64 0, inode = Wasi.load64 8, size = Wasi.load64 32,
       modified = Wasi.load64 48}

    (* A terminal is a device of characters without the right to seek, unlike /dev/null. *)
    fun kind fd =
      if fdStat (fd, 0) <> 0 then Unknown
      else if Wasi.load8 0 = 2 andalso Wasi.load8 8 mod 8 < 4 then Terminal
      else loadKind 0

    fun isTerminal fd = kind fd = Terminal
    fun size fd = (Errno.check (fdFilestat (fd, 0)); #size (loadStatus ()))
    fun close fd = Errno.check (fdClose fd)

    fun seek (fd, position) = move (fd, position, 0)
    fun tell fd = move (fd, 0, 1)
    fun seekEnd fd = move (fd, 0, 2)

    fun remaining fd =
      if kind fd = Regular then
        let val n = size fd - tell fd
        in SOME (if n < 0 then 0 else n) end
      else NONE

    (* A regular file is always ready, and some hosts refuse to poll one. *)
    fun isReadable fd =
      kind fd = Regular
      orelse List.exists (fn index => index = 0) (Poll.wait [Poll.Readable fd, Poll.After 0])

    fun awaitInput fd = if kind fd = Regular then () else ignore (Poll.wait [Poll.Readable fd])

    (* Reads at most `n` bytes to Wasi.transfer, and gives their number. *)
    fun read (fd, n) =
      let
        val wanted =
          if n < Raw.fromInt32 Wasi.transferSize then Raw.toInt32 n else Wasi.transferSize
        val errno =
          (Wasi.store32 (0, Wasi.transfer); Wasi.store32 (4, wanted); fdRead (fd, 0, 1, 8))
      in
        if errno = Errno.again orelse errno = Errno.interrupted then (awaitInput fd; read (fd, n))
        else (Errno.check errno; Wasi.load32 8)
      end

    fun write (fd, bytes, start, n) =
      Errno.check (Wasi.write (fd, bytes, Raw.toInt32 start, Raw.toInt32 n))
  end
end
