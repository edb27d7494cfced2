(* internal: structure File *)

(* Opens files by name, giving descriptors. Failures raise SysErr. *)
structure File =
struct
  local
    val pathOpen =
      _import "wasi_snapshot_preview1" "path_open"
        : int32 * int32 * int32 * int32 * int32 * int64 * int64 * int32 * int32 -> int32

    val followLinks : int32 = 1
    val (create, directory, exclusive, truncate) : int32 * int32 * int32 * int32 = (1, 2, 4, 8)
    val append : int32 = 1

    (* Besides reading or writing: fd_seek, fd_tell, fd_filestat_get and poll_fd_readwrite. *)
    val toRead : int64 = 0x8200026
    val toWrite : int64 = 0x8200064
    val toList : int64 = 0x4000

    fun openWith (how, rights, flags) path =
      let val (folder, address, n) = Folders.argument path
      in
        Errno.check (pathOpen (folder, followLinks, address, n, how, rights, 0, flags, 0));
        Wasi.load32 0
      end
  in
    fun openToRead path =
      let val fd = openWith (0, toRead, 0) path
      in
        if Descriptor.kind fd = Descriptor.Directory
        then (Descriptor.close fd; Errno.fail Errno.isDirectory)
        else fd
      end

    fun openToWrite path = openWith (create + truncate, toWrite, 0) path
    fun openToUpdate path = openWith (0, toWrite, 0) path
    fun openNew path = openWith (create + exclusive, toWrite, 0) path
    fun openToList path = openWith (directory, toList, 0) path

    fun openToAppend path =
      let val fd = openWith (create, toWrite, append) path
      in
        if Descriptor.kind fd = Descriptor.Regular then ignore (Descriptor.seekEnd fd) else (); fd
      end
  end
end
