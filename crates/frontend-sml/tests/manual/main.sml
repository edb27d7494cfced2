val () = app print (Queue.toList (Queue.push ("first\n", Queue.empty)))
