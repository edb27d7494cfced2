(* internal: structure Listing *)

(* The directory streams of OS.FileSys. *)
structure Listing =
struct
  local
    val fdReaddir =
      _import "wasi_snapshot_preview1" "fd_readdir" : int32 * int32 * int32 * int64 * int32 -> int32

    (* Adds the names from `cookie` on to `found`, last first. *)
    fun fetch (fd, cookie, found) =
      let
        val () = Errno.check (fdReaddir (fd, Wasi.transfer, Wasi.transferSize, cookie, 0))
        val used = Wasi.load32 0
        val stop = Wasi.transfer + used
        (* An entry is 24 bytes and then its name. The last one may be cut short. *)
        fun entries (at, cookie, found) =
          if at + 24 <= stop andalso at + 24 + Wasi.load32 (at + 16) <= stop then
            let val n = Wasi.load32 (at + 16)
            in entries (at + 24 + n, Wasi.load64 at, Wasi.loadString (at + 24, n) :: found) end
          else if used < Wasi.transferSize then found
          else fetch (fd, cookie, found)
      in entries (Wasi.transfer, cookie, found) end

    fun names fd =
      List.filter (fn name => name <> "." andalso name <> "..") (rev (fetch (fd, 0, [])))
  in
    (* The first read fetches every name. A host's cookie may be a mere index, which would pass over
       names if the program removed others as it went. *)
    type dirstream = {fd : int32 option ref, unread : string list option ref}

    fun openDir path : dirstream = {fd = ref (SOME (File.openToList path)), unread = ref NONE}

    fun descriptor (stream : dirstream) =
      case !(#fd stream) of
        SOME fd => fd
      | NONE => Errno.fail Errno.badDescriptor

    fun readDir (stream as {unread, ...} : dirstream) =
      case (descriptor stream, !unread) of
        (fd, NONE) => (unread := SOME (names fd); readDir stream)
      | (_, SOME (name :: rest)) => (unread := SOME rest; SOME name)
      | (_, SOME []) => NONE

    fun rewindDir (stream : dirstream) = (ignore (descriptor stream); #unread stream := NONE)

    fun closeDir ({fd, ...} : dirstream) =
      Option.app (fn n => (fd := NONE; Descriptor.close n)) (!fd)
  end
end
